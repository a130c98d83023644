package org.cloister.desktop.internal.shell;

import javafx.beans.value.ObservableValue;
import org.kordamp.ikonli.Ikon;

/** An entry in the sidebar, such as a vault or a team. It stays selected for as long as its section holds an equal one. */
public interface Place {
    String name();

    /** A few words under the name. */
    ObservableValue<String> summary();

    ObservableValue<Ikon> icon();

    Page open();
}
