package org.cloister.vault.sweep;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.cloister.vault.sweep.Image.Content;
import org.cloister.vault.sweep.Image.Place;
import org.cloister.vault.sweep.TappedFileSystem.Change;

/**
 * Watches one run, and notes what a crash at each of its operations would leave. A file's bytes are durable once it is
 * synced, and a name once its folder is. A rename is atomic, so syncing either of its folders makes it durable.
 */
final class Crashes implements TappedFileSystem.Tap {
    record Crash(String when, Image left) {}

    private final Path root;
    private final Image synced;
    private final Map<Object, Crash> distinct = new LinkedHashMap<>();

    /** A channel goes by the name that it was opened under, which a rename may have taken. */
    private final Map<Path, Object> lastKeys = new HashMap<>();

    private int operations;

    Crashes(Path root) throws IOException {
        this.root = root;
        this.synced = Image.of(root);
    }

    @Override
    public void before(Change change, Path path) throws IOException {
        Image now = Image.of(root);
        note("at operation " + ++operations + ", " + change + " " + path, now);
        if (Files.exists(path, NOFOLLOW_LINKS)) {
            lastKeys.put(path, Image.keyOf(path));
        }
        if (change == Change.SYNC_FILE) {
            synced.contents().put(lastKeys.get(path), now.contents().get(lastKeys.get(path)));
        } else if (change == Change.SYNC_FOLDER) {
            syncNames(Image.keyOf(path), now);
        }
    }

    /** Call it when the run is over. Returns what a power cut would leave then. */
    Image end() throws IOException {
        Image now = Image.of(root);
        note("at the end", now);
        return new Image(Map.copyOf(synced.places()), syncedContents(now));
    }

    int operations() {
        return operations;
    }

    /** Of crashes that leave the same, only the first. */
    List<Crash> distinct() {
        return List.copyOf(distinct.values());
    }

    private void note(String when, Image now) {
        Map<Object, Content> contents = syncedContents(now);
        for (Crash crash : List.of(
                new Crash("killed " + when, now),
                new Crash("unsynced bytes lost " + when, new Image(now.places(), contents)),
                new Crash("unsynced bytes and names lost " + when, new Image(Map.copyOf(synced.places()), contents)))) {
            distinct.putIfAbsent(crash.left().essence(), crash);
        }
    }

    private Map<Object, Content> syncedContents(Image now) {
        now.contents().forEach((key, content) -> synced.contents().putIfAbsent(key, content.emptied()));
        return Map.copyOf(synced.contents());
    }

    private void syncNames(Object folder, Image now) {
        for (Object key : synced.contents().keySet()) {
            Place was = synced.places().get(key);
            Place is = now.places().get(key);
            if (!Objects.equals(was, is) && (isIn(was, folder) || isIn(is, folder))) {
                synced.places().remove(key);
                if (is != null) {
                    synced.places().values().remove(is);
                    synced.places().put(key, is);
                }
            }
        }
    }

    private static boolean isIn(Place place, Object folder) {
        return place != null && place.folder().equals(folder);
    }
}
