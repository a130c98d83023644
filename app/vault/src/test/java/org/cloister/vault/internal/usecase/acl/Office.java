package org.cloister.vault.internal.usecase.acl;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.fs.Entry;
import org.cloister.vault.internal.fs.VaultFileSystem;
import org.cloister.vault.internal.model.Right;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.Story;
import org.cloister.vault.internal.usecase.Vaults.Intent;

/**
 * A {@link Story} whose vault Ada serves. Kim and Lu are the group staff, which may write everywhere, and Max is in no
 * group; none of them has enrolled.
 */
public final class Office implements AutoCloseable {
    public static final Grantee STAFF = Grantee.group("staff");

    public final Story story;
    public final OpenVault served;
    public final AccessControl acl;
    public final UserFiles kim;
    public final UserFiles lu;
    public final UserFiles max;

    public Office(Path root, boolean deduplicates) throws IOException {
        this(new Story(root), deduplicates);
    }

    Office(Story story, boolean deduplicates) throws IOException {
        this.story = story;
        story.admit().createGroup("staff", Story.addresses("kim", "lu"));
        served = story.ada.open(Intent.WRITE);
        AccessControl plain = served.accessControl(story.ada.workspace.teams().select(null));
        acl = deduplicates ? plain.deduplicating() : plain;
        acl.setRights("/", Map.of(STAFF, Right.WRITE));
        kim = acl.as(address("kim"));
        lu = acl.as(address("lu"));
        max = acl.as(address("max"));
    }

    public static Address address(String name) {
        return Story.addresses(name).getFirst();
    }

    public static Grantee person(String name) {
        return Grantee.person(address(name));
    }

    public static boolean put(UserFiles user, String path, String text) throws IOException {
        try (Upload upload = user.write(path)) {
            upload.write(ByteBuffer.wrap(text.getBytes(UTF_8)));
            return upload.commit(null, _ -> {});
        }
    }

    public static String get(UserFiles user, String path) throws IOException {
        try (Download download = user.read(path)) {
            return new String(Channels.newInputStream(download.channel()).readAllBytes(), UTF_8);
        }
    }

    public static List<String> names(UserFiles user, String folder) throws IOException {
        return user.list(folder).stream().map(Item::name).toList();
    }

    /** As a member sees it, or a mount. */
    Path path(String path) {
        return served.fileSystem().getPath(path);
    }

    /** What one of the reserved folder's folders holds. */
    static List<Entry> reserved(OpenVault vault, String folder) throws IOException {
        VaultFileSystem whole = ((VaultFileSystem) vault.fileSystem()).whole();
        Path path = whole.getPath("/.cloister-reserved", folder);
        return Files.exists(path) ? whole.list(path) : List.of();
    }

    @Override
    public void close() throws IOException {
        try (story) {
            served.close();
        }
    }
}
