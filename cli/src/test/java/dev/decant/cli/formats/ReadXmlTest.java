package dev.decant.cli.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.CommandTest;
import dev.decant.cli.harness.TestWebServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadXmlTest extends CommandTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <rows><row id='1'/><row id='2'/></rows>                   | {"id":"1"}{"id":"2"}
            <rows><row><a>1</a></row></rows>                          | {"a":"1"}
            <a><b><c x='1'/><c x=''/></b></a>                         | {"x":"1"}{"x":null}
            <names><name>Ann</name><name>Bo</name></names>            | {"name":"Ann"}{"name":"Bo"}
            <p><name>Ann</name><tag>a</tag><tag>b</tag></p>           | {"name":"Ann","tag":["a","b"]}
            <l><r><t>a</t></r><r><t>b</t><t>c</t></r></l>             | {"t":["a"]}{"t":["b","c"]}
            <l><r><n u='kg'>5</n></r><r><n>6</n></r></l>              | {"n":{"u":"kg","text":"5"}}{"n":{"text":"6"}}
            <l><r id='1'><id>2</id></r><r id='3'/></l>                | {"@id":"1","id":"2"}{"@id":"3"}
            <l><r>a <b>bold</b> c</r><r><b/></r></l>                  | {"b":"bold","text":"a bold c"}{"b":null}
            <l xmlns:d='u'><r><d:t>&lt;&#233;<![CDATA[&]]></d:t></r></l> | {"d:t":"<é&"}
            <!-- none --><rows/>                                      | ``
            """)
    void makesKeysOfAttributesAndChildren(String xml, String json) {
        Decant.Result result = decant.cat(xml, "-o", "jsonl").succeeded();
        assertThat(String.join("", result.lines())).isEqualTo(json);
        assertThat(result.err()).isEmpty();
    }

    @Test
    void typesValuesAsCsvDoesAndRunsJq() {
        String order = "<order id='%d'>\n<zip>01220</zip><day>2024-01-31</day><line n='2'/><line n='3'/></order>\n";
        StringBuilder xml = new StringBuilder("<?xml version='1.0'?>\n<orders>\n");
        for (int id = 1; id <= 20_000; id++) {
            xml.append(order.formatted(id));
        }
        decant.write("a.xml", xml + "</orders>");
        decant.output("load", "t", "a.xml");
        assertThat(decant.rows("SELECT sum(id), min(zip), min(day) + 1, sum(len(line)) FROM t"))
                .containsExactly("200010000,01220,2024-02-01,40000");
        assertThat(decant.output("sql", "SELECT sum(n) AS n FROM input", "a.xml", "--jq", ".line[]"))
                .isEqualTo("n\n100000\n");
        decant.run("load", "u", "a.xml", "--types", "id=date").failed(1, "line 3");
        decant.write("cut.xml", xml.toString());
        decant.run("load", "u", "cut.xml").failed(1, "line 4000", "malformed XML");
        decant.write("two.xml", xml + "<refund id='1'/><refund id='2'/></orders>");
        decant.run("load", "u", "two.xml").failed(1, "orders/refund", "--records");
    }

    @Test
    void leavesNothingOutInSilence() {
        String feed = "<rss><channel><title>News</title><item><n>1</n></item><item><n>2</n></item></channel></rss>";
        decant.cat(feed).failed(1, "channel/title", "--records item", "--records channel");
        Decant.Result named = decant.cat(feed, "--records", "channel/item");
        assertThat(named.out() + named.err()).isEqualTo("n\n1\n2\n");
        decant.cat(feed, "--records", "entry").failed(2, "channel/item");
        decant.cat("<d><a n='1'/><a n='2'/><b n='1'/><b n='2'/></d>").failed(1, "d/a, d/b", "--records");
        decant.cat("<rows count='0'/>").failed(1, "--records");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<order><who>Ann</who><items><item n='1'/><item n='2'/></items></order>",
                "<order><item n='1'/><item n='2'/><who>Ann</who></order>",
                "<order who='Ann'><item n='1'/><item n='2'/></order>",
                "<orders><order who='Ann'><item n='1'/><item n='2'/></order></orders>"
            })
    void takesNoChildrenOfALoneRecordForTheRows(String xml) {
        decant.cat(xml).failed(1, "--records order ", "--records item");
        assertThat(decant.cat(xml, "--records", "order", "-o", "jsonl").lines())
                .singleElement()
                .asString()
                .contains("Ann", "[{\"n\":\"1\"},{\"n\":\"2\"}]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cities made='today'", "data version='2' xmlns='u' xml:lang='en'"})
    void passesOverTheAttributesOfAList(String root) {
        Decant.Result result = decant.cat("<" + root + "><city n='1'/><city n='2'/></" + root.split(" ")[0] + ">");
        assertThat(result.out() + result.err()).isEqualTo("n\n1\n2\n");
    }

    @Test
    void followsTheDeclaredEncoding() {
        String xml = "<?xml version='1.0' encoding='%s'?><l><r n='Iñigo'/></l>";
        assertThat(decant.withStdin(xml.formatted("ISO-8859-1").getBytes(ISO_8859_1))
                        .output("cat"))
                .isEqualTo("n\nIñigo\n");
        assertThat(decant.withStdin(xml.formatted("UTF-16").getBytes(UTF_16)).output("cat"))
                .isEqualTo("n\nIñigo\n");
        Decant misdeclared = decant.withStdin(xml.formatted("UTF-8").getBytes(ISO_8859_1));
        misdeclared.run("cat").failed(1, "--encoding");
        assertThat(misdeclared.output("cat", "--encoding", "latin1")).isEqualTo("n\nIñigo\n");
    }

    @Test
    void fetchesAndExpandsNoEntity() {
        try (TestWebServer web = TestWebServer.start()) {
            String dtd = web.on("/a.dtd", request -> {
                throw new AssertionError("the DTD was fetched");
            });
            assertThat(decant.cat("<!DOCTYPE l SYSTEM '" + dtd + "'><l><r n='1'/></l>")
                            .succeeded()
                            .out())
                    .isEqualTo("n\n1\n");
            decant.cat("<!DOCTYPE l [<!ENTITY e SYSTEM '" + dtd + "'>]><l><r>&e;</r></l>")
                    .failed(1, "&e;");
        }
        decant.cat("<!DOCTYPE l [<!ENTITY a 'x'><!ENTITY b '&a;&a;'>]><l><r n='&b;'/></l>")
                .failed(1, "XML");
    }

    @Test
    void refusesInputPastItsLimits() {
        decant.cat("<a>".repeat(100_000)).failed(1, "--max-nesting");
        decant.cat("<l><r>" + "x".repeat(1 << 20), "--max-record-size", "1KiB").failed(1, "--max-record-size");
    }

    @Test
    void takesAHeaderInAngleBracketsForCsv() {
        assertThat(decant.cat("<DATE>\t<OPEN>\n2024-01-31\t5\n").out()).isEqualTo("<DATE>,<OPEN>\n2024-01-31,5\n");
    }

    @Test
    void anElementMayNotHaveThePrefixOfDeclarations() {
        decant.cat("<r><xmlns:a>1</xmlns:a></r>").failed(1, "malformed XML", "xmlns");
    }
}
