package org.cloister.vault.internal.usecase.acl;

import java.util.List;
import org.cloister.team.internal.model.Address;
import org.jspecify.annotations.Nullable;

/**
 * Who may do what with an entry.
 *
 * @param creator who made it through a server, and owns it for as long as they may write in its folder
 * @param inherits whether rights on its folder hold on it too
 * @param grants its own, and then those that it inherits, from the nearest folder up. The creator of such a folder is
 *     among them as an owner
 */
public record Permissions(String path, @Nullable Address creator, boolean inherits, List<Grant> grants) {}
