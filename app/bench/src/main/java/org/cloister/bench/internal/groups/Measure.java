package org.cloister.bench.internal.groups;

import org.cloister.bench.internal.Unit;

/** What is measured of one group, in the order of the table. */
enum Measure {
    CREATE("create", Unit.SECONDS),
    ADD("add", Unit.SECONDS),
    REMOVE("remove", Unit.SECONDS),
    ROTATE("rotate", Unit.SECONDS),
    DECRYPT("decrypt", Unit.SECONDS),
    METADATA("metadata", Unit.BYTES),
    CREATE_STORES("create stores", Unit.BYTES),
    REMOVE_STORES("remove stores", Unit.BYTES),
    REMOVE_WRITES("remove writes in all", Unit.BYTES),
    COLD_READS("cold member reads", Unit.BYTES),
    ENCLAVE_HEAP("create, enclave's heap", Unit.BYTES),
    PROCESS_MEMORY("create, process's memory", Unit.BYTES),
    PROCESS_CREATE("create, whole process", Unit.SECONDS),
    PROCESS_REMOVE("remove, whole process", Unit.SECONDS);

    final String title;
    final Unit unit;

    Measure(String title, Unit unit) {
        this.title = title;
        this.unit = unit;
    }
}
