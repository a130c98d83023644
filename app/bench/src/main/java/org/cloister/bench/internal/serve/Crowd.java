package org.cloister.bench.internal.serve;

import com.google.common.io.Closer;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cloister.bench.internal.Stopwatch;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.model.Right;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.acl.AccessControl;
import org.cloister.vault.internal.usecase.acl.Grantee;

/**
 * A served vault and a team of some groups. The user is in all of them, and all may read one file. One more group is the
 * only way to write it: the user comes and goes there, and so does its permission.
 */
final class Crowd {
    private static final String FILE = "/file";
    private static final String WRITERS = "writers";
    private static final byte[] CONTENT = new byte[10_000];

    private final Site site;
    private final AccessControl access;
    private final Client client;

    /** The closer gets all that must be closed. */
    Crowd(Lab lab, int groups, Closer closer) throws IOException {
        site = new Site(lab);
        Map<Grantee, Right> readers = new HashMap<>();
        for (int number = 0; number < groups; number++) {
            Stopwatch.requireUninterrupted();
            site.team().administer().createGroup("group-" + number, List.of(site.user()));
            readers.put(Grantee.group("group-" + number), Right.READ);
        }
        site.team().administer().createGroup(WRITERS, List.of(site.user()));
        Path folder = site.newClosedVault();
        OpenVault vault = closer.register(site.open(folder));
        Files.write(vault.fileSystem().getPath(FILE), CONTENT);
        access = vault.accessControl(site.team());
        access.setRights(FILE, readers);
        client = closer.register(new Client(closer.register(site.serve(folder)), site.credential()));
    }

    /** Makes each change once, and fails unless the next request on the open connection shows it. Gives the seconds. */
    Map<String, Double> round() throws IOException {
        List<Address> user = List.of(site.user());
        Map<String, Double> seconds = new LinkedHashMap<>();
        seconds.put("add a permission", change(() -> setRight(Right.WRITE), true));
        seconds.put("remove a member", change(() -> site.team().administer().removeFromGroup(WRITERS, user), false));
        seconds.put("add a member", change(() -> site.team().administer().addToGroup(WRITERS, user), true));
        seconds.put("remove a permission", change(() -> setRight(Right.NONE), false));
        return seconds;
    }

    /** In seconds. */
    double read() throws IOException {
        return Stopwatch.seconds(() -> client.check(FILE, CONTENT));
    }

    private void setRight(Right right) throws IOException {
        access.setRights(FILE, Map.of(Grantee.group(WRITERS), right));
    }

    private double change(Stopwatch.Work change, boolean letsWrite) throws IOException {
        double seconds = Stopwatch.seconds(change);
        HttpResponse<byte[]> response = client.put(FILE, CONTENT);
        if (letsWrite) {
            Client.succeeded(response);
        } else if (response.statusCode() != Client.FORBIDDEN) {
            throw new IOException("A write without the right to it got status " + response.statusCode() + ".");
        }
        return seconds;
    }
}
