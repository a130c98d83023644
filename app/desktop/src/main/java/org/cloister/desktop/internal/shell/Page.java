package org.cloister.desktop.internal.shell;

import javafx.scene.Node;
import javafx.util.Subscription;

/**
 * What fills the window beside the sidebar, or a tab of that.
 *
 * @param subscriptions ended when it is left
 */
public record Page(Node view, Subscription subscriptions) {
    public Page(Node view) {
        this(view, Subscription.EMPTY);
    }
}
