package org.cloister.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.cloister.crypto.TestEngines;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each refusal has its exit code, and a sentence that helps. */
class RefusalsTest {
    private static final String OWNER = " --password-file password";

    @TempDir
    Path folder;

    private Person owner;

    @BeforeEach
    void start() throws IOException {
        owner = new Person(folder, "owner", TestEngines.USUAL);
    }

    @ParameterizedTest
    @ValueSource(strings = {"v1", "sgx"})
    void wrongPassword(String mode) throws Exception {
        owner.does("create vault --mode " + mode + OWNER);
        JsonObject error = owner.tries("ls vault --json --password-file - <<<'a guess'")
                .exits(3)
                .json()
                .getAsJsonObject()
                .getAsJsonObject("error");
        assertThat(error.get("exit").getAsInt()).isEqualTo(3);
        assertThat(error.get("message").getAsString()).contains("password", "try again");
    }

    @ParameterizedTest
    @ValueSource(strings = {"v1", "sgx"})
    void aDamagedFileIsNamedAndNoPartOfItIsLeft(String mode) throws Exception {
        Files.write(Files.createDirectory(folder.resolve("tree")).resolve("large"), Trees.random(100 * Trees.CHUNK));
        Files.writeString(folder.resolve("tree/sound"), "sound");
        owner.does("create vault --mode " + mode + OWNER);
        owner.does("put -T vault tree /" + OWNER);
        Path ciphertext = Trees.largestFile(folder.resolve("vault"));
        byte[] bytes = Files.readAllBytes(ciphertext);
        bytes[bytes.length - 2 * Trees.CHUNK] ^= 1;
        Files.write(ciphertext, bytes);

        Person.Result got =
                owner.tries("get vault / copy --json" + OWNER).exits(5).says("/large", "damaged");
        assertThat(got.json().getAsJsonObject().getAsJsonArray("findings").toString())
                .startsWith("[{\"kind\":\"damaged\",\"path\":\"/large\"");
        assertThat(Trees.below(folder.resolve("copy"))).containsExactly(folder.resolve("copy/sound"));

        Path earlier = Files.writeString(folder.resolve("earlier"), "an earlier copy");
        owner.tries("get vault /large earlier" + OWNER).exits(5);
        assertThat(earlier).hasContent("an earlier copy");
    }

    @Test
    void aNonMemberAndAHalfSyncedTeamFolder() throws Exception {
        Person outsider = new Person(folder, "outsider", TestEngines.USUAL);
        owner.enrol(outsider, owner.foundTeam("--as " + owner.address));
        owner.does("group create finance " + owner.address);
        owner.does("create vault --mode sgx" + OWNER);
        owner.does("share vault --group finance" + OWNER);
        outsider.tries("ls vault").exits(4).says("not a member of finance", "Ask an administrator");

        Path objects = folder.resolve("team/objects");
        List<Path> before = Trees.below(objects);
        owner.does("group rotate finance");
        List<Path> late = Trees.below(objects).stream()
                .filter(object -> !before.contains(object))
                .toList();
        Path transit = Files.createDirectory(folder.resolve("transit"));
        for (Path object : late) {
            Files.move(object, transit.resolve(object.getFileName()));
        }
        owner.tries("mkdir vault /new").exits(6).says("sync");
        for (Path object : late) {
            Files.move(transit.resolve(object.getFileName()), object);
        }
        owner.does("mkdir vault /new");
    }

    @Test
    void aNewerVault() throws Exception {
        owner.does("create vault --mode v1" + OWNER);
        Path config = folder.resolve("vault/vault.cryptomator");
        String[] token = Files.readString(config).split("\\.");
        String claims =
                new String(Base64.getUrlDecoder().decode(token[1]), UTF_8).replace("\"format\":8", "\"format\":9");
        token[1] = Base64.getUrlEncoder().withoutPadding().encodeToString(claims.getBytes(UTF_8));
        Files.writeString(config, String.join(".", token));
        owner.tries("ls vault" + OWNER).exits(7).says("format 9", "newer Cloister");
    }

    @Test
    void aNewerProfile() throws Exception {
        owner.foundTeam("");
        Path key = folder.resolve("profiles/owner/key.rec");
        byte[] record = Files.readAllBytes(key);
        record["CLST".length()]++;
        Files.write(key, record);
        owner.tries("group create finance").exits(7).says("format version 2", "Update Cloister");
    }
}
