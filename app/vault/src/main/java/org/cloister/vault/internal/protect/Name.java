package org.cloister.vault.internal.protect;

/** A name, as listings show it, in the folder that has this id. Moving a folder changes no name below it. */
public record Name(String folder, String text) {}
