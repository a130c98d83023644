package org.cloister.e2e.docs;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Holds JSON to the notation of {@code docs/cli.md}. */
final class Shapes {
    private final Map<String, List<String>> named;
    private final Set<String> met = new HashSet<>();

    Shapes(Map<String, List<String>> named) {
        this.named = named;
    }

    /** The alternatives of named shapes that no value has had yet. */
    List<String> unmet() {
        return named.values().stream()
                .flatMap(List::stream)
                .filter(shape -> !met.contains(shape))
                .toList();
    }

    boolean fits(JsonElement value, String shape) {
        if (shape.startsWith("[")) {
            return value.isJsonArray()
                    && value.getAsJsonArray().asList().stream().allMatch(each -> fits(each, inside(shape)));
        } else if (shape.startsWith("{")) {
            return value instanceof JsonObject object && hasExactly(object, members(inside(shape)));
        } else if (named.containsKey(shape)) {
            List<String> fitting =
                    named.get(shape).stream().filter(each -> fits(value, each)).toList();
            met.addAll(fitting);
            return !fitting.isEmpty();
        }
        return switch (shape) {
            case "object" -> value.isJsonObject();
            case "string" -> value instanceof JsonPrimitive it && it.isString();
            case "number" -> value instanceof JsonPrimitive it && it.isNumber();
            case "bool" -> value instanceof JsonPrimitive it && it.isBoolean();
            case "time" -> value instanceof JsonPrimitive it && it.getAsString().matches("[\\d-]{10}T[\\d:.]{8,}Z");
            default -> throw new AssertionError("docs/cli.md does not define " + shape);
        };
    }

    private boolean hasExactly(JsonObject object, List<String> members) {
        return object.size() == members.size()
                && members.stream().allMatch(member -> {
                    String[] parts = member.split(": ", 2);
                    JsonElement value = object.get(parts[0].replace("?", ""));
                    return value != null
                            && (value.isJsonNull()
                                    ? parts[0].endsWith("?")
                                    : fits(value, parts.length > 1 ? parts[1] : "string"));
                });
    }

    private static String inside(String brackets) {
        return brackets.substring(1, brackets.length() - 1);
    }

    /** Splits at the commas that are in no bracket. */
    private static List<String> members(String list) {
        List<String> members = new ArrayList<>();
        int depth = 0;
        for (String piece : list.split(", ")) {
            members.add(depth == 0 ? piece : members.removeLast() + ", " + piece);
            depth += piece.replaceAll("[^{\\[]", "").length()
                    - piece.replaceAll("[^}\\]]", "").length();
        }
        return members;
    }
}
