package org.cloister.desktop.internal.shell;

import java.util.List;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;

/** A list in the sidebar, which shows only while it has places, and the ways to add to it. */
public record Section(String heading, ObservableList<? extends Place> places, List<Entrance> entrances) {
    /**
     * An item of the Add menu.
     *
     * @param welcome a sentence, if the welcome is to offer it too
     */
    public record Entrance(
            String title, Ikon icon, @Nullable String welcome, Runnable action) {}
}
