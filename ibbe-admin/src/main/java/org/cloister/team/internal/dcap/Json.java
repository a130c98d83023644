package org.cloister.team.internal.dcap;

import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import org.cloister.crypto.CloisterException;

/** An object in the collateral. A field that is missing or of the wrong type is refused by name. */
final class Json {
    private final JsonElement element;

    private Json(JsonElement element) {
        this.element = element;
    }

    static Json parse(String text) throws CloisterException {
        try {
            return new Json(JsonParser.parseString(text));
        } catch (JsonParseException e) {
            throw Distrust.unfitCollateral("it is not JSON");
        }
    }

    boolean has(String name) {
        return element.isJsonObject() && element.getAsJsonObject().has(name);
    }

    String text(String name) throws CloisterException {
        return field(name, JsonElement::getAsString);
    }

    int number(String name) throws CloisterException {
        return field(name, JsonElement::getAsInt);
    }

    byte[] hex(String name) throws CloisterException {
        return field(name, value -> HexFormat.of().parseHex(value.getAsString()));
    }

    Instant time(String name) throws CloisterException {
        return field(name, value -> Instant.parse(value.getAsString()));
    }

    Json object(String name) throws CloisterException {
        return field(name, Json::new);
    }

    List<Json> objects(String name) throws CloisterException {
        return list(name, Json::new);
    }

    List<String> texts(String name) throws CloisterException {
        return list(name, JsonElement::getAsString);
    }

    private <T> List<T> list(String name, Function<JsonElement, T> read) throws CloisterException {
        return field(
                name,
                value -> value.getAsJsonArray().asList().stream().map(read).toList());
    }

    private <T> T field(String name, Function<JsonElement, T> read) throws CloisterException {
        if (!has(name)) {
            throw Distrust.unfitCollateral("it has no \"" + name + "\"");
        }
        try {
            return read.apply(element.getAsJsonObject().get(name));
        } catch (IllegalStateException
                | IllegalArgumentException
                | UnsupportedOperationException
                | DateTimeException e) {
            throw Distrust.unfitCollateral("its \"" + name + "\" is malformed");
        }
    }
}
