package org.cloister.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * A program that is written against a release must keep working. {@code public-api.txt} lists all that it could use: a
 * line is added there when something is offered, and is never changed or removed once released.
 */
class PublicApiTest {
    private static final Set<String> LIBRARIES = Set.of("org.cloister.crypto", "org.cloister.team");

    private final List<Class<?>> offered = ArchitectureTest.PRODUCT.stream()
            .filter(type -> !type.getPackageName().contains(".internal"))
            .<Class<?>>map(JavaClass::reflect)
            .filter(PublicApiTest::isReachable)
            .toList();

    @Test
    void theLibrariesOfferExactlyWhatIsListed() throws IOException {
        try (InputStream listed = getClass().getResourceAsStream("/public-api.txt")) {
            assertThat(signatures())
                    .containsExactlyInAnyOrderElementsOf(
                            new String(listed.readAllBytes(), UTF_8).lines().toList());
        }
    }

    @Test
    void noSignatureNamesAnythingInternal() {
        assertThat(signatures()).isNotEmpty().noneMatch(signature -> signature.contains(".internal."));
    }

    @Test
    void theApplicationsOfferOnlyTheirEntryPoints() {
        assertThat(offered)
                .filteredOn(type -> !LIBRARIES.contains(type.getPackageName()))
                .map(Class::getName)
                .containsExactlyInAnyOrder("org.cloister.cli.Main", "org.cloister.desktop.Main");
    }

    private List<String> signatures() {
        return offered.stream()
                .filter(type -> LIBRARIES.contains(type.getPackageName()))
                .flatMap(PublicApiTest::signaturesOf)
                .map(signature -> signature.replaceAll("\\b(org\\.cloister|java\\.[a-z.]*[a-z])\\.", ""))
                .sorted()
                .toList();
    }

    private static Stream<String> signaturesOf(Class<?> type) {
        Stream<String> parents = Stream.concat(
                        Stream.ofNullable(type.getSuperclass()), Arrays.stream(type.getInterfaces()))
                .filter(parent -> parent != Object.class)
                .map(parent -> "public " + type.getName() + " is " + parent.getName());
        return Stream.of(
                        Stream.of(type.toGenericString()),
                        parents,
                        Arrays.stream(type.getDeclaredConstructors()).map(Constructor::toGenericString),
                        Arrays.stream(type.getDeclaredMethods()).map(Method::toGenericString),
                        Arrays.stream(type.getDeclaredFields()).map(Field::toGenericString))
                .flatMap(Function.identity())
                .filter(signature -> signature.matches("(public|protected) .*"));
    }

    private static boolean isReachable(Class<?> type) {
        return Modifier.isPublic(type.getModifiers())
                && (type.getEnclosingClass() == null || isReachable(type.getEnclosingClass()));
    }
}
