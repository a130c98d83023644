package org.cloister.cli.internal.sealing;

import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.crypto.internal.model.Terms;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a command seals to. */
final class TermsOptions {
    @Option(names = "--policy", paramLabel = "EXPR", description = "What a reader's attributes must meet.")
    @Nullable
    String policy;

    @Option(
            names = "--attributes",
            paramLabel = "ATTR,...",
            description = "What the data is, for readers whose key policy that meets.")
    @Nullable
    String attributes;

    Terms parse() throws CloisterException {
        if (policy != null && attributes == null) {
            return Policy.parse(policy);
        } else if (attributes != null && policy == null) {
            return Attributes.parse(attributes);
        }
        throw CloisterException.invalidInput("Give either --policy or --attributes, to say who may unseal it.");
    }
}
