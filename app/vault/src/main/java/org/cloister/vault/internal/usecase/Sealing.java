package org.cloister.vault.internal.usecase;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.AttributeEpoch;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.crypto.internal.record.Id;
import org.cloister.crypto.internal.stream.SealedStream;
import org.cloister.team.internal.log.GrantState;
import org.cloister.team.internal.log.KnownTeam;
import org.cloister.team.internal.log.Team;
import org.cloister.team.internal.log.TeamFolder;
import org.cloister.team.internal.member.HeldKey;
import org.cloister.team.internal.member.Member;
import org.cloister.team.internal.model.Code;
import org.cloister.team.internal.trust.Protection;
import org.cloister.team.internal.trust.TrustFolder;
import org.cloister.vault.internal.profile.KnownTeams;
import org.jspecify.annotations.Nullable;

/**
 * Files and pipes that are sealed to a policy or to attributes in a team, as a {@link SealedStream}. No method closes a
 * stream.
 */
public final class Sealing {
    /**
     * What a stream was sealed to.
     *
     * @param team its name
     * @param epoch the id of the attribute epoch
     */
    public record Label(String team, String epoch, Terms terms) {}

    private final Workspace workspace;

    Sealing(Workspace workspace) {
        this.workspace = workspace;
    }

    /**
     * Seals in one of the profile's teams, with no password. The whole stream is in the epoch that is the newest now,
     * so nothing is written while the team's log is forked, or is behind what the profile has seen (R7, R11).
     *
     * @param teamFolder null for the profile's only team
     */
    public Label seal(@Nullable Path teamFolder, Terms terms, InputStream in, OutputStream out) throws IOException {
        return seal(new KnownTeams(workspace.profile(), teamFolder).select(), terms, in, out);
    }

    /**
     * The same for someone outside the team, for whom a code vouches for it (R5). The profile pins the team, so as to
     * remember its log, and does not join it.
     */
    public Label seal(Path teamFolder, Code teamCode, Terms terms, InputStream in, OutputStream out)
            throws IOException {
        KnownTeam known =
                KnownTeam.at(workspace.profile().teams(), new TeamFolder(teamFolder).charter(teamCode), teamFolder);
        workspace.profile().create();
        TrustFolder trust = new TrustFolder(known.pin());
        trust.keepCertificates();
        Protection protection = Protection.of(known, trust);
        if (!protection.isProtected()) {
            workspace.user().notice(protection.sentence());
        }
        return seal(known, terms, in, out);
    }

    /** The same for a monitor's customer, who has the epoch from its attestation and no team folder. */
    public void sealToEpoch(AttributeEpoch attested, Terms terms, InputStream in, OutputStream out) throws IOException {
        SealedStream.seal(workspace.engine(), attested, terms, in, out);
    }

    /**
     * Unseals with the profile's device in whichever team the stream names. After an exception, {@code out} holds a
     * true beginning of the data, perhaps none.
     *
     * @param teamFolder where that team's folder is now, if the profile does not know
     */
    public Label unseal(@Nullable Path teamFolder, InputStream in, OutputStream out) throws IOException {
        SealedStream stream = SealedStream.read(in);
        KnownTeam known = new KnownTeams(workspace.profile(), teamFolder)
                .find(Id.of(stream.allegedTeam()))
                .orElseThrow(() -> notEnrolled("a team that this profile has not joined"));
        try (Member member = workspace
                .memberOf(known)
                .orElseThrow(() -> notEnrolled("the team " + known.name() + ", in which this profile has no device"))) {
            HeldKey held = member.attributeKey(Team.read(known), Id.of(stream.allegedEpoch()), stream.allegedTerms());
            stream.unseal(workspace.engine(), held.epoch(), held.key(), held.terms(), out);
            return label(known, held.epoch(), stream.allegedTerms());
        }
    }

    private Label seal(KnownTeam known, Terms terms, InputStream in, OutputStream out) throws IOException {
        GrantState grants = Team.read(known).current().grants();
        AttributeEpoch epoch = grants.requireEpoch().epoch();
        if (isForNobody(grants, terms)) {
            workspace.user().notice("Nobody in " + known.name() + " has a grant that would unseal this, as yet.");
        }
        SealedStream.seal(workspace.engine(), epoch, terms, in, out);
        return label(known, epoch, terms);
    }

    /** A slip of the keyboard makes as good a policy as any. */
    private static boolean isForNobody(GrantState grants, Terms terms) throws IOException {
        try {
            return grants.holdings().values().stream().noneMatch(holding -> holding.opens(terms));
        } catch (CloisterException _) {
            return false; // Sealing does not wait for the holders' records.
        }
    }

    private static Label label(KnownTeam team, AttributeEpoch epoch, Terms terms) {
        return new Label(team.name(), Id.of(epoch.id()).toString(), terms);
    }

    private static CloisterException notEnrolled(String team) {
        return CloisterException.noAccess(
                "This was sealed for " + team + ". Run `cloister team join`, and ask its administrator for a grant.");
    }
}
