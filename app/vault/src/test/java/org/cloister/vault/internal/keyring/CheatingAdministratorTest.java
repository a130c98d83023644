package org.cloister.vault.internal.keyring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cloister.vault.internal.usecase.Story.addresses;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.Context;
import org.cloister.crypto.Engine;
import org.cloister.crypto.Key;
import org.cloister.crypto.PublicKeys;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.record.Kind;
import org.cloister.crypto.internal.scheme.Authority;
import org.cloister.crypto.internal.scheme.Schemes;
import org.cloister.team.internal.format.Approval;
import org.cloister.team.internal.format.Change;
import org.cloister.team.internal.format.Device;
import org.cloister.team.internal.format.Group;
import org.cloister.team.internal.format.GroupEpoch;
import org.cloister.team.internal.format.Identity;
import org.cloister.team.internal.format.Roster;
import org.cloister.team.internal.format.TeamKey;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.member.OwnDevice;
import org.cloister.team.internal.model.Address;
import org.cloister.vault.internal.password.SecretBytes;
import org.cloister.vault.internal.profile.KnownTeams;
import org.cloister.vault.internal.profile.Profile;
import org.cloister.vault.internal.profile.ProfileKeys;
import org.cloister.vault.internal.usecase.Story;
import org.cloister.vault.internal.usecase.VaultCipher;
import org.cloister.vault.internal.usecase.VaultMode;
import org.cloister.vault.internal.usecase.Workspaces;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * R9 in a two-person team. The administrator has an enrolled device, and calls the enclave directly: on every state that
 * there ever was, with every approval that there ever was. A {@link Hoarder} then searches all that came out.
 */
class CheatingAdministratorTest {
    private static final Identity SELF = Identity.first(addresses("admin").getFirst());

    private Story story;
    private Path ownVault;

    /** The cheat's own group and vault give the hoarder a working device, user key and group key to start from. */
    @BeforeEach
    void liveALittle(@TempDir Path root) throws IOException {
        story = new Story(root, Story.Setup.TWO_PERSON);
        story.admit().createGroup("it", List.of());
        story.enrol(story.admin, "admin");
        story.admit().addToGroup("it", addresses("admin"));
        story.admit().addToGroup("finance", addresses("cy"));
        story.administer().issue();
        ownVault = root.resolve("own");
        story.admin.workspace.vaults().create(ownVault, VaultMode.SGX, VaultCipher.SIV_GCM, Story::password);
        story.admin.workspace.sharing().share(ownVault, Story.password(), null, "it", Story::password, _ -> {});
    }

    @AfterEach
    void close() {
        story.close();
    }

    @Test
    void getsNoKeyOfAGroupUntilTheAuditorAddsThem() throws IOException {
        story.administer().removeFromGroup("finance", addresses("cy"));
        story.administer().reset(addresses("ben"));

        cheat();
        assertThat(epochsOfFinanceWithinReach()).isEmpty();

        addProperly();
        assertThat(epochsOfFinanceWithinReach()).contains(finance().epoch());
    }

    /** Their own old approval works on the old state, so a fork is all theirs. No writer seals to a fork (R11). */
    @Test
    void onceRemovedGetsNoKeyThatFollowsTheRemoval() throws IOException {
        addProperly();
        Id known = finance().epoch();
        story.administer().removeFromGroup("finance", addresses("admin"));
        Id removal = finance().epoch();

        cheat();

        Set<Id> later = new HashSet<>(Set.of(removal));
        List<GroupEpoch> epochs = epochsOfFinance();
        epochs.stream()
                .filter(epoch -> epoch.record().parents().contains(removal))
                .forEach(epoch -> later.add(epoch.id()));
        assertThat(later).hasSizeGreaterThan(1);
        assertThat(epochsOfFinanceWithinReach()).contains(known).doesNotContainAnyElementsOf(later);
    }

    private void addProperly() throws IOException {
        story.admit().addToGroup("finance", addresses("admin"));
        story.administer().issue();
    }

    /** Leaves all that the enclave stored, for a proposal that it then refused too, in the team's folder. */
    private void cheat() throws IOException {
        Engine engine = story.admin.workspace.engine();
        KnownTeam known = known();
        byte[] sealed = Files.readAllBytes(KnownTeam.authorityFileIn(known.home()));
        List<byte[]> old = Hoarder.read(story.team, Kind.APPROVAL, bytes -> bytes);
        List<Change> wishes = wishes(old);
        List<byte[]> foreign;
        List<byte[]> selfMade;
        try (Key profileKey = keysOf(story.admin).profileKey(engine);
                Key passKey = engine.derive(profileKey, Context.of("authority-pass"));
                Key auditorKey = keysOf(story.auditor).auditorKey(engine)) {
            foreign = List.of(Approval.sign(Id.random(), wishes, Instant.EPOCH, engine, auditorKey)
                    .record()
                    .bytes());
            selfMade = List.of(Approval.sign(known.id(), wishes, Instant.EPOCH, engine, profileKey)
                    .record()
                    .bytes());
            Loot loot = new Loot(story.team);
            for (List<byte[]> parent : parents()) {
                for (Change wish : wishes) {
                    for (List<byte[]> approvals : List.of(old, foreign, selfMade, List.<byte[]>of())) {
                        Authority.Proposal proposal =
                                new Authority.Proposal(parent, List.of(wish.bytes()), approvals, Instant.EPOCH);
                        try {
                            Schemes.of(engine).authority().orElseThrow().apply(passKey, sealed, proposal, loot);
                            break;
                        } catch (CloisterException refusal) {
                            // On to the next.
                        }
                    }
                }
            }
        }
    }

    /** Each way into finance, each change that needs no approval, and each that was ever approved. */
    private List<Change> wishes(List<byte[]> approvals) throws IOException {
        Group finance = finance();
        PublicKeys ownDevice = OwnDevice.of(known()).orElseThrow().device().keys();
        Roster ada = Roster.of(Identity.first(addresses("ada").getFirst()));
        List<Change> wishes = new ArrayList<>(List.of(
                Change.create(finance.id(), "finance", Roster.of(SELF)),
                Change.rotate(finance),
                Change.repartition(finance, 8),
                Change.remove(finance, ada),
                Change.delete(finance),
                Change.reset(ada),
                Change.expel(ada)));
        for (GroupEpoch epoch : epochsOfFinance()) {
            wishes.add(new Change(Change.Operation.ADD, finance.id(), null, epoch.id(), null, Roster.of(SELF), null));
        }
        for (Address member : addresses("ada", "ben", "cy")) {
            wishes.add(Change.enrol(new Device(Identity.first(member), ownDevice)));
            wishes.add(Change.enrol(
                    new Device(Team.read(known()).current().person(member).identity(), ownDevice)));
        }
        for (byte[] approval : approvals) {
            wishes.addAll(
                    Approval.read(known().charter(), approval).orElseThrow().changes());
        }
        return wishes;
    }

    /** Each entry of the log, and none, which starts a log anew. */
    private List<List<byte[]>> parents() throws IOException {
        List<List<byte[]>> parents = Hoarder.read(
                story.team, Kind.LOG_ENTRY, entry -> List.of(Id.hash(entry).bytes()));
        parents.add(List.of());
        return parents;
    }

    private List<Id> epochsOfFinanceWithinReach() throws IOException {
        try (Hoarder hoarder =
                new Hoarder(story.team, ownVault, story.admin.workspace.home(), story.admin.profilePassword)) {
            hoarder.decryptAll();
            return epochsOfFinance().stream()
                    .filter(epoch -> hoarder.findKey(epoch.keys()).isPresent())
                    .map(GroupEpoch::id)
                    .toList();
        }
    }

    private List<GroupEpoch> epochsOfFinance() throws IOException {
        Id finance = finance().id();
        TeamKey key = known().charter().key();
        return Hoarder.read(story.team, Kind.GROUP_EPOCH, bytes -> GroupEpoch.read(key, bytes)).stream()
                .filter(epoch -> epoch.group().equals(finance))
                .toList();
    }

    private Group finance() throws IOException {
        return Team.read(known()).current().groupNamed("finance");
    }

    private KnownTeam known() throws IOException {
        return new KnownTeams(new Profile(story.admin.workspace.home()), null).select();
    }

    private static ProfileKeys keysOf(Story.Person person) {
        return new ProfileKeys(
                new Profile(person.workspace.home()),
                Workspaces.ONE_HASH,
                _ -> new SecretBytes(person.profilePassword.getBytes(UTF_8)));
    }

    /** Serves the whole team folder to the enclave, and keeps what it stores where no reader of the log looks. */
    private static final class Loot implements Authority.Storage {
        private final Map<Id, byte[]> records = new HashMap<>();
        private final Path folder;

        Loot(Path team) throws IOException {
            for (Path file : Story.filesIn(team)) {
                byte[] record = Files.readAllBytes(file);
                records.put(Id.hash(record), record);
            }
            folder = Files.createDirectory(team.resolve("loot"));
        }

        @Override
        public byte[] load(byte[] id) {
            return requireNonNull(records.get(Id.of(id)), "the cheat lacks a record, which would weaken the test");
        }

        @Override
        public void store(byte[] record) throws IOException {
            records.put(Id.hash(record), record);
            Files.write(folder.resolve(Id.hash(record) + ".rec"), record);
        }
    }
}
