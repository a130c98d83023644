package org.cloister.bench.internal.serve;

/**
 * How much a run measures.
 *
 * @param megabytes the size of the large file
 * @param files how many small files a vault holds
 * @param groups the larger number of groups
 * @param seconds how long the load lasts
 * @param rounds samples of a large transfer; what is quicker gets a multiple
 */
record Plan(long seed, int megabytes, int files, int groups, int seconds, int rounds) {
    /** The sizes that the targets speak of. */
    static final int MEGABYTES = 200;

    static final int GROUPS = 1000;
}
