package org.cloister.vault.sweep;

import java.io.IOException;
import org.cloister.vault.internal.usecase.Administration;

/** How to set up the sweep of one command. */
interface Plan {
    String NOT_THE_PASSWORD = "That is not";

    interface Use<T> {
        void of(T subject) throws IOException;
    }

    Sweep make() throws IOException;

    static Sweep sweep(World world, String person, World.Act act) {
        return new Sweep(world, () -> world.as(person, act));
    }

    static Sweep administer(World world, Use<Administration> use) {
        return sweep(world, "admin", admin -> use.of(admin.teams().select(null).administer()))
                .writers("ben");
    }
}
