package org.cloister.vault.internal.mount;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Method;

/** The C structs behind jfuse's records, for the fields that it has no method for. */
final class Structs {
    private static final ClassValue<Method> SEGMENT = new ClassValue<>() {
        @Override
        protected Method computeValue(Class<?> record) {
            Method accessor = record.getRecordComponents()[0].getAccessor();
            accessor.setAccessible(true);
            return accessor;
        }
    };

    private Structs() {}

    static MemorySegment of(Object record) {
        try {
            return (MemorySegment) SEGMENT.get(record.getClass()).invoke(record);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This version of jfuse does not fit Cloister.", e);
        }
    }
}
