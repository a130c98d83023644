package org.cloister.vault.internal.mount;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Method;
import org.cryptomator.jfuse.api.Stat;

/**
 * Sets {@code st_blocks}, for which jfuse has no method. Left at zero, it makes {@code du} count nothing, and
 * {@code tar --sparse} take every file for one large hole.
 */
final class Blocks {
    /** The same on x86-64 and ARM64. */
    private static final long OFFSET = 64;

    private static final long BLOCK_BYTES = 512;
    private static final ClassValue<Method> SEGMENT = new ClassValue<>() {
        @Override
        protected Method computeValue(Class<?> record) {
            Method accessor = record.getRecordComponents()[0].getAccessor();
            accessor.setAccessible(true);
            return accessor;
        }
    };

    private Blocks() {}

    static void setFromSize(Stat stat) throws IOException {
        try {
            MemorySegment struct = (MemorySegment) SEGMENT.get(stat.getClass()).invoke(stat);
            struct.set(ValueLayout.JAVA_LONG, OFFSET, Math.ceilDiv(stat.getSize(), BLOCK_BYTES));
        } catch (ReflectiveOperationException e) {
            throw new IOException("This version of jfuse does not fit Cloister.", e);
        }
    }
}
