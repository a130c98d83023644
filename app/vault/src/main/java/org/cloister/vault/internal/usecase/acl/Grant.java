package org.cloister.vault.internal.usecase.acl;

import org.cloister.vault.internal.model.Right;

/**
 * A right that holds on an entry.
 *
 * @param from the path that it was set on: the entry's own, or that of a folder above it
 */
public record Grant(Grantee to, Right right, String from) {}
