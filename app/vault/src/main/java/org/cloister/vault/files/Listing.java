package org.cloister.vault.files;

import java.util.List;

/** The entries that can be read, each folder before what it holds and otherwise by name, and those that cannot. */
public record Listing(List<VaultEntry> entries, List<Problem> problems) {}
