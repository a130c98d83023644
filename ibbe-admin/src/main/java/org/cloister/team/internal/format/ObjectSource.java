package org.cloister.team.internal.format;

import java.io.IOException;
import org.cloister.crypto.internal.record.Id;

/** A team's objects by id. What it returns matches the id, so it is as trustworthy as the record that named it. */
public interface ObjectSource {
    byte[] read(Id id) throws IOException;
}
