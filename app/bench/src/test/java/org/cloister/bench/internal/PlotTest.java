package org.cloister.bench.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.StringReader;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

class PlotTest {
    @Test
    void equalRatiosAreEqualStepsOnBothAxes() throws Exception {
        Plot plot = new LinePlot("Remove", "members", Unit.SECONDS)
                .add("hybrid", 10, Figure.of(0.002))
                .add("hybrid", 100, Figure.of(0.02))
                .add("hybrid", 1000, Figure.of(0.02).scaled(10))
                .draw("remove");
        for (String axis : List.of("cx", "cy")) {
            List<Double> at = numbers(plot, "circle", axis);
            assertThat(at.get(2) - at.get(1)).isNotZero().isCloseTo(at.get(1) - at.get(0), within(0.2));
        }
        assertThat(texts(plot)).contains("1 ms", "1 s", "1,000", "estimated");
    }

    @Test
    void onePointOrAZeroStillHasAPlace() {
        LinePlot plot = new LinePlot("", "", Unit.SECONDS).add("a", 10, Figure.of(1));
        assertThat(plot.draw("one").svg()).doesNotContain("NaN", "Infinity");
        assertThat(plot.add("a", 0, Figure.of(1)).draw("zero").svg()).doesNotContain("NaN", "Infinity");
    }

    @Test
    void barsAreInProportionAndTextStaysText() throws Exception {
        Plot plot = new BarPlot("</title>&", Unit.BYTES)
                .add("<script>\u0007", "a", Figure.of(1000))
                .add("<script>\u0007", "b", Figure.of(3000))
                .draw("bars");
        List<Double> widths = numbers(plot, "rect", "width");
        assertThat(widths.get(2)).isCloseTo(3 * widths.get(1), within(0.3));
        assertThat(texts(plot)).contains("</title>&", "<script>\uFFFD", "3 KB");
    }

    private static List<String> texts(Plot plot) throws Exception {
        return elements(plot, "text").stream().map(Element::getTextContent).toList();
    }

    private static List<Double> numbers(Plot plot, String tag, String attribute) throws Exception {
        return elements(plot, tag).stream()
                .map(element -> Double.valueOf(element.getAttribute(attribute)))
                .toList();
    }

    private static List<Element> elements(Plot plot, String tag) throws Exception {
        NodeList nodes = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(plot.svg())))
                .getElementsByTagName(tag);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(index -> (Element) nodes.item(index))
                .toList();
    }
}
