package org.cloister.e2e.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.junit.jupiter.api.Test;

class LinksTest {
    private final List<Page> pages = Page.manual();

    @Test
    void everyLinkLeadsToAFileAndAHeading() {
        assertThat(pages.stream()
                        .flatMap(page -> linksOf(page)
                                .filter(link -> !leadsSomewhere(page, link))
                                .map(link -> page + ": " + link)))
                .isEmpty();
    }

    @Test
    void theReadmeListsEveryPageOfDocs() {
        Page readme = Page.read(Page.ROOT.resolve("README.md"));
        assertThat(linksOf(readme).map(readme::target))
                .containsAll(
                        Page.in(Page.ROOT.resolve("docs"), 1).map(Page::file).toList());
    }

    @Test
    void somePageLinksToEachFileOfDocs() throws Exception {
        List<Path> linked =
                pages.stream().flatMap(page -> linksOf(page).map(page::target)).toList();
        try (Stream<Path> files = Files.walk(Page.ROOT.resolve("docs"))) {
            assertThat(files.filter(Files::isRegularFile).filter(file -> !linked.contains(file)))
                    .isEmpty();
        }
    }

    /** Those within the project. */
    private static Stream<String> linksOf(Page page) {
        return Stream.concat(
                        Page.find(page.document(), Link.class).stream().map(Link::getDestination),
                        Page.find(page.document(), Image.class).stream().map(Image::getDestination))
                .filter(link -> !link.matches("https?://.*"));
    }

    private static boolean leadsSomewhere(Page page, String link) {
        Path target = page.target(link);
        return Files.exists(target)
                && (!link.contains("#") || Page.read(target).anchors().contains(link.replaceFirst(".*#", "")));
    }
}
