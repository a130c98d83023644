package org.cloister.packaging.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;

/** The fixed part of a generated file, which is among this package's resources. */
final class Template {
    private Template() {}

    /** The resource's text, with each {@code @KEY@} replaced. */
    static String fill(String resource, Map<String, String> values) throws IOException {
        try (InputStream in = requireNonNull(Template.class.getResourceAsStream(resource), resource)) {
            String text = new String(in.readAllBytes(), UTF_8);
            for (Map.Entry<String, String> value : values.entrySet()) {
                text = text.replace("@" + value.getKey() + "@", value.getValue());
            }
            return text;
        }
    }
}
