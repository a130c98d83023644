package org.cloister.cli.internal.vaults;

import java.io.IOException;
import org.cloister.cli.internal.shell.Json;
import org.cloister.cli.internal.shell.Report;
import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Policy;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Whom a vault is shared with: a group or a policy. */
final class GranteeOptions {
    interface Case<T> {
        Report run(T grantee) throws IOException;
    }

    @Option(names = "--group", paramLabel = "NAME", description = "A group, whose members read and write.")
    @Nullable
    String group;

    @Option(names = "--policy", paramLabel = "EXPR", description = "A policy. Whoever meets it only reads.")
    @Nullable
    String policy;

    Report run(Case<String> forGroup, Case<Policy> forPolicy) throws IOException {
        if (group != null && policy == null) {
            return forGroup.run(group);
        } else if (policy != null && group == null) {
            return forPolicy.run(Policy.parse(policy));
        }
        throw CloisterException.invalidInput("Give either --group NAME or --policy EXPR.");
    }

    static String inWords(String name, boolean isPolicy) {
        return isPolicy ? "the policy `" + name + "`" : name;
    }

    /** The start of a share's JSON, in which one of the two fields is null. */
    static Json toJson(String name, boolean isPolicy) {
        return new Json().with("group", isPolicy ? null : name).with("policy", isPolicy ? name : null);
    }
}
