package org.cloister.bench.internal;

/** A finished SVG document, and its file's name without {@code .svg}. */
public record Plot(String name, String svg) {}
