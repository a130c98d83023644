package org.cloister.e2e.docs;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.commonmark.node.Code;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import picocli.CommandLine.Model.CommandSpec;

/** The tables of {@code docs/cli.md}. */
final class Reference {
    /** One form of a command, with its abbreviations written out, and the shape of its JSON. */
    record Row(Quotation synopsis, String json) {}

    final Page page = Page.read(Page.ROOT.resolve("docs/cli.md"));
    final List<Row> rows = new ArrayList<>();

    /** Each named shape's alternatives. */
    final Map<String, List<String>> shapes = new HashMap<>();

    Reference() {
        for (List<Node> cells : page.rowsUnder("Command")) {
            for (String synopsis : Page.code(cells.getFirst())) {
                Quotation.of(writtenOut(synopsis)).forEach(each -> rows.add(new Row(each, Page.text(cells.get(2)))));
            }
        }
        page.rowsUnder("Shape").forEach(cells -> shapes.put(Page.text(cells.getFirst()), Page.code(cells.get(1))));
    }

    List<Row> rowsOf(CommandSpec command) {
        return rows.stream()
                .filter(row -> row.synopsis().command().qualifiedName().equals(command.qualifiedName()))
                .toList();
    }

    private String writtenOut(String synopsis) {
        String result = synopsis;
        for (Code name : Page.find(page.document(), Code.class)) {
            if (name.getNext() instanceof Text text && text.getLiteral().strip().equals("stands for")) {
                Node meaning = text.getNext() instanceof Code code
                        ? code
                        : text.getNext().getNext();
                result = result.replace(name.getLiteral(), Page.text(meaning));
            }
        }
        return result;
    }
}
