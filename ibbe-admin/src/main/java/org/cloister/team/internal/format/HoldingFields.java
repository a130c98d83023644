package org.cloister.team.internal.format;

import org.cloister.crypto.CloisterException;
import org.cloister.crypto.internal.model.Attributes;
import org.cloister.crypto.internal.model.Policy;
import org.cloister.crypto.internal.model.Terms;
import org.cloister.crypto.internal.record.Draft;
import org.cloister.crypto.internal.record.Fields;
import org.cloister.team.internal.model.Holding;
import org.jspecify.annotations.Nullable;

/** A holding in a record: two optional fields, for the attributes and then the key policy. */
final class HoldingFields {
    private HoldingFields() {}

    static Holding read(Fields fields, int firstTag) throws CloisterException {
        return new Holding(read(fields, firstTag, Attributes.class), read(fields, firstTag + 1, Policy.class));
    }

    static void write(Holding holding, Draft draft, int firstTag) {
        holding.terms().forEach(terms -> draft.bytes(terms instanceof Policy ? firstTag + 1 : firstTag, terms.bytes()));
    }

    private static <T extends Terms> @Nullable T read(Fields fields, int tag, Class<T> form) throws CloisterException {
        if (!fields.has(tag)) {
            return null;
        }
        Terms terms = Terms.decode(fields.bytes(tag)).orElse(null);
        fields.check(form.isInstance(terms));
        return form.cast(terms);
    }
}
