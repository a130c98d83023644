package org.cloister.vault.sweep;

import static org.cloister.vault.internal.usecase.Story.addresses;
import static org.cloister.vault.sweep.World.OLD;
import static org.cloister.vault.sweep.World.password;

import java.io.IOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.team.internal.model.Address;
import org.cloister.team.internal.model.Applicant;
import org.cloister.team.internal.model.AuditorKey;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.model.Oversight;
import org.cloister.vault.internal.usecase.OpenVault;
import org.cloister.vault.internal.usecase.Story;
import org.cloister.vault.internal.usecase.VaultCipher;
import org.cloister.vault.internal.usecase.VaultMode;
import org.cloister.vault.internal.usecase.Vaults.Intent;
import org.cloister.vault.internal.v1.KeyFile;
import org.cloister.vault.internal.v1.V1Vault;
import org.cryptomator.cryptolib.common.AesKeyWrap;
import org.cryptomator.cryptolib.common.DestroyableSecretKey;
import org.cryptomator.cryptolib.common.MacSupplier;
import org.cryptomator.cryptolib.common.MasterkeyFile;
import org.cryptomator.cryptolib.common.Scrypt;

/** The worlds that commands start from. */
final class Starts {
    /** Too long for a stored name, so it needs a holder. */
    static final String LONG = "long".repeat(50);

    /** Too many for a change to hold, so they need a roster. */
    static final List<Address> CROWD = IntStream.range(0, 65)
            .mapToObj(i -> new Address(i + "@example.org"))
            .toList();

    private static Image team;
    private static Image unaudited;

    private Starts() {}

    /** A team whose group finance has Ada and Ben, both enrolled. */
    static World team() throws IOException {
        World world = new World();
        if (team == null) {
            world.as(
                    "admin",
                    admin -> admin.teams()
                            .create(world.team, "Acme", null, true)
                            .administer()
                            .createGroup("finance", addresses("ada", "ben")));
            for (String name : new String[] {"ada", "ben"}) {
                Code code = join(world, name, teamCode(world));
                world.as(
                        "admin",
                        admin -> admin.teams()
                                .select(null)
                                .administer()
                                .approve(List.of(new Applicant(addresses(name).getFirst(), code))));
            }
            team = Image.of(world.root);
        }
        team.restoreTo(world.root);
        return world;
    }

    static Oversight oversight(World world) throws IOException {
        AuditorKey[] key = new AuditorKey[1];
        world.as("auditor", auditor -> key[0] = auditor.teams().auditorKey());
        return new Oversight(key[0], true);
    }

    /** A new two-person team, which its auditor has not pinned yet. */
    static World unaudited() throws IOException {
        World world = new World();
        if (unaudited == null) {
            Oversight oversight = oversight(world);
            world.as("admin", admin -> admin.teams().create(world.team, "Acme", null, oversight, true));
            unaudited = Image.of(world.root);
        }
        unaudited.restoreTo(world.root);
        return world;
    }

    /** A two-person team whose group finance has Ada. */
    static World twoPerson() throws IOException {
        World world = unaudited();
        Code code = teamCode(world);
        world.as(
                "auditor",
                auditor -> auditor.teams().audit(world.team, code).admit().createGroup("finance", addresses("ada")));
        world.as("admin", admin -> admin.teams().select(null).administer().issue());
        return world;
    }

    static World shared() throws IOException {
        World world = withVault(team(), VaultMode.SGX, VaultCipher.SIV_GCM);
        world.as(
                "ada",
                ada -> ada.sharing().share(world.vault, password(OLD), null, "finance", () -> password(OLD), _ -> {}));
        world.as(
                "ben",
                ben -> ben.vaults().open(world.vault, null, null, Intent.WRITE).close());
        return world;
    }

    /** One branch of the log has added Cy and Dee to finance, and another has removed Ada. */
    static World forked() throws IOException {
        return forked(_ -> true);
    }

    /** The same, but the first branch's manifest is nowhere. */
    static World withLostBranch() throws IOException {
        return forked(record -> !Kind.MANIFEST.isClaimedBy(record));
    }

    private static World forked(Predicate<byte[]> arrives) throws IOException {
        World world = shared();
        Image before = Image.of(world.root);
        world.as(
                "admin",
                admin -> admin.teams().select(null).administer().addToGroup("finance", addresses("cy", "dee")));
        Map<Path, byte[]> branch = new HashMap<>();
        for (Path file : Story.filesIn(world.root.resolve("team"))) {
            branch.put(file, Files.readAllBytes(file));
        }
        before.restoreTo(world.root);
        world.as(
                "admin", admin -> admin.teams().select(null).administer().removeFromGroup("finance", addresses("ada")));
        for (Map.Entry<Path, byte[]> file : branch.entrySet()) {
            if (arrives.test(file.getValue())) {
                Files.write(file.getKey(), file.getValue());
            }
        }
        return world;
    }

    static World vault(VaultMode mode) throws IOException {
        return withVault(new World(), mode, VaultCipher.SIV_GCM);
    }

    static World format7() throws IOException {
        World world = withVault(new World(), VaultMode.V1, VaultCipher.SIV_CTRMAC);
        writeCheapKeyFile(world.vault, 7);
        Files.delete(world.vault.resolve("vault.cryptomator"));
        return world;
    }

    static World withVault(World world, VaultMode mode, VaultCipher cipher) throws IOException {
        world.as("ada", ada -> {
            ada.vaults().create(world.vault, mode, cipher, () -> password(OLD));
            if (mode == VaultMode.V1) {
                writeCheapKeyFile(world.vault, 999);
            }
            try (OpenVault open = ada.vaults().open(world.vault, password(OLD), null, Intent.WRITE)) {
                fill(open.fileSystem().getPath("/"), "old");
            }
        });
        return world;
    }

    /** A file of two chunks, a folder, a long name and a link. */
    static Path fill(Path root, String text) throws IOException {
        Files.createDirectories(root.resolve("docs"));
        Files.writeString(root.resolve("file"), text.repeat(12_000));
        Files.writeString(root.resolve("docs").resolve(LONG), text);
        Files.createSymbolicLink(root.resolve("docs/link"), root.getFileSystem().getPath(text));
        return root;
    }

    static Code teamCode(World world) throws IOException {
        Code[] code = new Code[1];
        world.as("admin", admin -> code[0] = admin.teams().select(null).status().code());
        return code[0];
    }

    static Code join(World world, String name, Code teamCode) throws IOException {
        Code[] code = new Code[1];
        world.as(
                name,
                joiner -> code[0] = joiner.teams()
                        .join(world.team, addresses(name).getFirst(), teamCode, true)
                        .status()
                        .device()
                        .code());
        return code[0];
    }

    /** The least scrypt costs, since the sweep unlocks it thousands of times. */
    private static void writeCheapKeyFile(Path vault, int version) throws IOException {
        MasterkeyFile file = new MasterkeyFile();
        file.version = version;
        file.scryptSalt = new byte[8];
        file.scryptCostParam = 2;
        file.scryptBlockSize = 1;
        DestroyableSecretKey wrapping = new DestroyableSecretKey(Scrypt.scrypt(OLD, file.scryptSalt, 2, 1, 32), "AES");
        try (V1Vault.Unlocked keys = V1Vault.unlock(vault, OLD.toCharArray());
                var mac = MacSupplier.HMAC_SHA256.keyed(keys.key().getMacKey());
                Writer out = Files.newBufferedWriter(vault.resolve(KeyFile.NAME))) {
            file.encMasterKey = AesKeyWrap.wrap(wrapping, keys.key().getEncKey());
            file.macMasterKey = AesKeyWrap.wrap(wrapping, keys.key().getMacKey());
            file.versionMac = mac.get()
                    .doFinal(ByteBuffer.allocate(Integer.BYTES).putInt(version).array());
            file.write(out);
        }
    }
}
