package org.cloister.e2e.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.commonmark.node.Link;
import org.commonmark.node.Node;

/** A way through some of the manual's pages, with what must be done between them: see {@code src/test/tours}. */
record Tour(Page page) {
    static final Path FOLDER = Page.ROOT.resolve("src/test/tours");

    static List<Tour> all() {
        return Page.in(FOLDER, 1)
                .filter(page -> !page.file().endsWith("README.md"))
                .map(Tour::new)
                .toList();
    }

    /** Its own and those that it links to, in order, each with its person. */
    List<Step> steps() {
        List<Excuse> excuses = Excuse.all();
        List<Step> steps = new ArrayList<>();
        for (Node block : Page.children(page.document()).toList()) {
            steps.addAll(page.stepsIn(block));
            for (Link link : Page.find(block, Link.class)) {
                String person = Page.code(block).stream().findFirst().orElse("");
                stepsAt(link.getDestination()).stream()
                        .filter(step -> excuses.stream().noneMatch(excuse -> excuse.covers(step)))
                        .forEach(step -> steps.add(step.by(person)));
            }
        }
        return steps;
    }

    @Override
    public String toString() {
        return page.file().getFileName().toString();
    }

    private List<Step> stepsAt(String link) {
        Page target = Page.read(page.target(link));
        List<Step> steps = link.contains("#") ? target.stepsUnder(link.split("#")[1]) : target.steps();
        assertThat(steps).as("the commands at %s, in %s", link, page).isNotEmpty();
        return steps;
    }
}
