package org.cloister.cli.internal.vaults;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.cloister.cli.internal.shell.Action;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.cli.internal.shell.Secret;
import org.cloister.cli.internal.shell.Session;
import org.cloister.cli.internal.shell.Text;
import org.cloister.cli.internal.shell.VaultArgument;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.vault.internal.model.Progress;
import org.cloister.vault.internal.usecase.Password;
import org.cloister.vault.internal.usecase.PolicyPreview;
import org.cloister.vault.internal.usecase.Sharing;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Let a group read and write a vault, or whoever meets a policy read it, without its password.",
            "A v1 vault is converted to sgx under a new password, and Cryptomator no longer opens it."
        },
        footer = {
            "  cloister share ~/Sync/vault --group finance",
            "  cloister share ~/Sync/vault --policy 'dept=finance and level>=3' --dry-run",
            "  cloister share ~/Sync/vault --group finance --yes --password-file old.txt \\",
            "      --new-password-file new.txt --profile-password-file profile.txt"
        })
final class ShareCommand implements Action {
    private static final int MOST_PREVIEWED = 20;

    private interface Step {
        Sharing.Shared run(Password password, Password.Source newPassword, Consumer<Progress> listener)
                throws IOException;
    }

    @Mixin
    VaultArgument vault;

    @Mixin
    GranteeOptions grantee;

    @Option(names = "--dry-run", description = "With --policy: only show who meets it.")
    boolean dryRun;

    @Mixin
    NewPasswordOption newPassword;

    @Override
    public Report run(Session session) throws IOException {
        return grantee.run(group -> withGroup(session, group), policy -> withPolicy(session, policy));
    }

    private Report withGroup(Session session, String group) throws IOException {
        if (dryRun) {
            throw CloisterException.invalidInput("--dry-run is for a policy. To see who is in a group, run: "
                    + Text.command("group", "members", group));
        }
        session.workspace().vaults().info(vault.folder);
        Sharing sharing = session.workspace().sharing();
        sharing.requireGroup(session.teamFolder(), group);
        return share(
                session,
                false,
                (password, next, listener) ->
                        sharing.share(vault.folder, password, session.teamFolder(), group, next, listener));
    }

    /** The preview comes before any password is asked for, so that a person can still stop. */
    private Report withPolicy(Session session, Policy policy) throws IOException {
        session.workspace().vaults().info(vault.folder);
        Sharing sharing = session.workspace().sharing();
        PolicyPreview preview = sharing.preview(session.teamFolder());
        List<PolicyPreview.Holder> matches = preview.meeting(policy);
        String summary = "In " + preview.team() + ", `" + policy + "` is met by " + matches.size() + " of "
                + Text.count(preview.holders().size(), "person", "people") + " with attributes"
                + (matches.isEmpty() ? "." : ":");
        if (dryRun) {
            return new Report(GranteeOptions.toJson(policy.toString(), true)
                            .with("vault", vault.folder)
                            .with("dryRun", true)
                            .with(
                                    "matches",
                                    matches.stream().map(ShareCommand::toJson).toList()))
                    .line(summary)
                    .table(matches.stream().map(ShareCommand::toRow).toList())
                    .note("Nothing was changed.");
        }
        session.output().note(summary);
        matches.stream()
                .limit(MOST_PREVIEWED)
                .forEach(holder -> session.output().note("  " + holder.address()));
        if (matches.size() > MOST_PREVIEWED) {
            session.output().note("  and " + (matches.size() - MOST_PREVIEWED) + " more, whom --dry-run lists");
        }
        return share(
                session,
                true,
                (password, next, listener) ->
                        sharing.share(vault.folder, password, session.teamFolder(), policy, next, listener));
    }

    private Report share(Session session, boolean isPolicy, Step step) throws IOException {
        try (Password password = session.ownerPassword(vault.folder);
                RecoveryOffer offer = new RecoveryOffer(session, Secret.NEW)) {
            session.output().status().show("Sharing");
            Sharing.Shared shared = step.run(password, offer, session.output().status()::showCopy);
            return offer.addTo(report(shared, isPolicy), vault.folder);
        }
    }

    private static List<String> toRow(PolicyPreview.Holder holder) {
        return List.of(
                "  " + holder.address(),
                holder.attributes().toString(),
                holder.hasDevice() ? "" : "no enrolled device, so no key yet");
    }

    private static Json toJson(PolicyPreview.Holder holder) {
        return new Json()
                .with("address", holder.address())
                .with("attributes", holder.attributes().each())
                .with("hasDevice", holder.hasDevice());
    }

    private Report report(Sharing.Shared shared, boolean isPolicy) {
        return new Report(GranteeOptions.toJson(shared.name(), isPolicy)
                        .with("vault", vault.folder)
                        .with("dryRun", false)
                        .with("members", shared.members())
                        .with("changed", shared.isNew())
                        .with("converted", shared.converted()))
                .line(vault.folder + (shared.isNew() ? " is now" : " was already") + " shared with "
                        + GranteeOptions.inWords(shared.name(), isPolicy) + " ("
                        + Text.count(shared.members(), "member") + ").")
                .noteIf(
                        shared.converted(),
                        "It is now an sgx vault, which opens with the new password. Its old recovery key is void.")
                .noteIf(
                        !shared.converted() && newPassword.file != null,
                        "It needed no converting, so its password is unchanged.")
                .noteIf(
                        shared.isNew(),
                        (isPolicy
                                        ? "Whoever meets it, now or later, can read all that is in the vault, and not write."
                                        : "Members can read all that is in it.")
                                + " Once its folder has synced to them, they run: "
                                + Text.command("ls", vault.folder));
    }
}
