package org.cloister.e2e.docs;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TableBody;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** A Markdown file of the project. */
record Page(Path file, Node document) {
    static final Path ROOT = Path.of(System.getProperty("cloister.root")).normalize();

    private static final Parser PARSER = Parser.builder()
            .extensions(List.of(TablesExtension.create()))
            .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
            .build();

    static Page read(Path file) {
        try {
            return new Page(file.normalize(), PARSER.parse(Files.readString(file)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Every page that users read. */
    static List<Page> manual() {
        return Stream.concat(in(ROOT, 1), in(ROOT.resolve("docs"), Integer.MAX_VALUE))
                .toList();
    }

    static Stream<Page> in(Path folder, int depth) {
        try (Stream<Path> files = Files.walk(folder, depth)) {
            return files.filter(file -> file.toString().endsWith(".md")).sorted().map(Page::read).toList().stream();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Stream<Node> children(Node node) {
        return Stream.iterate(node.getFirstChild(), Objects::nonNull, Node::getNext);
    }

    static <T extends Node> List<T> find(Node node, Class<T> type) {
        return tree(node).filter(type::isInstance).map(type::cast).toList();
    }

    static List<String> code(Node node) {
        return find(node, Code.class).stream().map(Code::getLiteral).toList();
    }

    static String text(Node node) {
        return tree(node)
                .map(each -> switch (each) {
                    case Text text -> text.getLiteral();
                    case Code code -> code.getLiteral();
                    default -> "";
                })
                .collect(joining());
    }

    /** The cells of each row, of the tables whose first column has this heading. */
    List<List<Node>> rowsUnder(String heading) {
        return find(document, TableBody.class).stream()
                .filter(body ->
                        text(body.getPrevious().getFirstChild().getFirstChild()).equals(heading))
                .flatMap(Page::children)
                .map(row -> children(row).toList())
                .toList();
    }

    List<String> anchors() {
        return find(document, Heading.class).stream().map(Page::anchor).toList();
    }

    /** The file of a link on this page. */
    Path target(String link) {
        String path = link.replaceFirst("#.*", "");
        return path.isEmpty() ? file : file.resolveSibling(path).normalize();
    }

    List<Step> steps() {
        return stepsIn(document);
    }

    /** Those from one heading to the next, of any level. */
    List<Step> stepsUnder(String anchor) {
        return children(document)
                .dropWhile(node ->
                        !(node instanceof Heading heading && anchor(heading).equals(anchor)))
                .skip(1)
                .takeWhile(node -> !(node instanceof Heading))
                .flatMap(node -> stepsIn(node).stream())
                .toList();
    }

    List<Step> stepsIn(Node node) {
        List<Step> steps = new ArrayList<>();
        find(node, FencedCodeBlock.class).forEach(block -> steps.addAll(Step.in(this, block)));
        return steps;
    }

    /** Names a line as compilers do, so that a failure leads to it. */
    String place(Node node, int linesBelow) {
        return this + ":" + (node.getSourceSpans().getFirst().getLineIndex() + 1 + linesBelow);
    }

    @Override
    public String toString() {
        return ROOT.relativize(file).toString();
    }

    /** As GitHub makes it. */
    private static String anchor(Heading heading) {
        return text(heading)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N}_ -]", "")
                .replace(' ', '-');
    }

    private static Stream<Node> tree(Node node) {
        return Stream.concat(Stream.of(node), children(node).flatMap(Page::tree));
    }
}
