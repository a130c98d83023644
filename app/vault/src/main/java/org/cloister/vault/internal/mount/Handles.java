package org.cloister.vault.internal.mount;

import java.nio.channels.ClosedChannelException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.cryptomator.jfuse.api.FileInfo;

/** What programs have open, by the number that the kernel gives back with each request. */
final class Handles<T> {
    private final AtomicLong last = new AtomicLong();
    private final Map<Long, T> open = new ConcurrentHashMap<>();

    void add(FileInfo info, T opened) {
        long number = last.incrementAndGet();
        open.put(number, opened);
        info.setFh(number);
    }

    T get(FileInfo info) throws ClosedChannelException {
        T found = open.get(info.getFh());
        if (found == null) {
            throw new ClosedChannelException();
        }
        return found;
    }

    T remove(FileInfo info) throws ClosedChannelException {
        T found = get(info);
        open.remove(info.getFh());
        return found;
    }

    List<T> all() {
        return List.copyOf(open.values());
    }
}
