package org.cloister.cli.internal.shell;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object whose members are named one by one, so that no change to a Java type changes what scripts read. */
public final class Json {
    private final Map<String, @Nullable Object> members = new LinkedHashMap<>();

    /** Numbers, booleans, lists and objects stay what they are. Anything else becomes its string. */
    public Json with(String name, @Nullable Object value) {
        members.put(name, value);
        return this;
    }

    /** Writes a value on one line that is safe to show at a terminal. */
    static String format(Object value) throws IOException {
        StringWriter text = new StringWriter();
        write(value, new JsonWriter(text));
        return Text.escape(text.toString(), unsafe -> "\\u%04x".formatted(unsafe));
    }

    private static void write(@Nullable Object value, JsonWriter writer) throws IOException {
        switch (value) {
            case null -> writer.nullValue();
            case Boolean flag -> writer.value(flag);
            case Number number -> writer.value(number);
            case List<?> list -> {
                writer.beginArray();
                for (Object element : list) {
                    write(element, writer);
                }
                writer.endArray();
            }
            case Json object -> {
                writer.beginObject();
                for (var member : object.members.entrySet()) {
                    write(member.getValue(), writer.name(member.getKey()));
                }
                writer.endObject();
            }
            default -> writer.value(value.toString());
        }
    }
}
