package dev.decant.cli.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.harness.CommandTest;
import org.junit.jupiter.api.Test;

class ReadLogsAndWidthsTest extends CommandTest {
    private static final String COMMON =
            "192.0.2.1 - ann lee [10/Oct/2000:13:55:36 -0700] \"GET /a b?x=1 HTTP/1.0\" 200 2326";
    private static final String COMBINED =
            "2001:db8::1 - - [01/Feb/2024:00:00:01 +0000] \"\\x16\\x03\" 400 - \"-\" \"Bot \\\"1\\\" (x, y)\"";

    @Test
    void cutsAnAccessLogIntoTypedColumns() {
        assertThat(decant.cat(COMMON + "\r\n" + COMBINED).lines())
                .containsExactly(
                        "client,ident,user,time,method,path,protocol,status,bytes,referer,user_agent",
                        "192.0.2.1,,ann lee,2000-10-10T13:55:36-07:00,GET,/a b?x=1,HTTP/1.0,200,2326,,",
                        "2001:db8::1,,,2024-02-01T00:00:01+00:00,,\\x16\\x03,,400,,,\"Bot \\\"\"1\\\"\" (x, y)\"");
        decant.write("access.log", (COMMON + "\n").repeat(9000));
        decant.output("load", "t", "access.log");
        assertThat(decant.rows("SELECT sum(bytes), min(status) + 1, min(epoch(time))::bigint FROM t"))
                .containsExactly("20934000,201,971211336");
        assertThat(decant.cat(COMMON, "--format", "lines").lines()).hasSize(2).startsWith("c1");
    }

    @Test
    void dropsNoPartOfALogLine() {
        assertThat(decant.cat(COMBINED + " \"198.51.100.7\"\n" + COMBINED + " rt=0.1 \"x\"\n", "--columns", "extra")
                        .lines())
                .containsExactly("extra", "198.51.100.7", "\"rt=0.1 \"\"x\"\"\"");
        decant.cat(COMBINED + "\n" + COMBINED + " rt=0.1\n").failed(1, "line 2", "past the user agent");
        for (int length = 1; length < COMBINED.indexOf("400"); length += 7) {
            decant.cat(COMMON + "\n" + COMBINED.substring(0, length)).failed(1, "line 2", "--format lines");
        }
        decant.write("a.log", COMMON + "\n" + COMBINED.substring(0, COMBINED.length() - 1) + "\n");
        decant.output("load", "t", "a.log", "--max-rejects", "1");
        assertThat(decant.rows("SELECT line, raw LIKE '%[01/Feb/2024:%' FROM t__rejects"))
                .containsExactly("2,true");
    }

    @Test
    void cutsLinesAtFixedWidths() {
        String text = "id name    amount\n001Zoë \"Z\"   12.5\n002a|b          7\n003\"Cy\n";
        assertThat(decant.cat(text, "--widths", "3,8,6").lines())
                .containsExactly("id,name,amount", "001,\"Zoë \"\"Z\"\"\",12.5", "002,a|b,7", "003,\"\"\"Cy\",");
        decant.cat(text + "004Di           123\n", "--widths", "3,8,6").failed(1, "line 5", "--widths");
        decant.cat(text, "--widths", "3,0").failed(2, "--widths");
        decant.cat(text, "--widths", "3,8", "--delimiter", ";").failed(2, "--widths");
        decant.write("a.txt", text);
        decant.write("decant.yaml", "tables:\n  t: {from: a.txt, widths: [3, 8, 6]}\n");
        decant.output("run");
        assertThat(decant.rows("SELECT min(id), sum(amount) FROM t")).containsExactly("001,19.5");
    }

    @Test
    void takesNoFurtherFieldsForAUser() {
        assertThat(decant.cat(
                                "example.org:443 " + COMMON + "\nexample.com:80 " + COMBINED,
                                "--columns",
                                "host,client,user")
                        .lines())
                .containsExactly(
                        "host,client,user", "example.org:443,192.0.2.1,ann lee", "example.com:80,2001:db8::1,");
        for (String start : new String[] {"198.51.100.7, ", "Feb 1 00:00:01 web nginx: ", "example.com "}) {
            decant.cat(COMMON + "\n" + start + COMBINED).failed(1, "line 2", "--format lines");
        }
        decant.write("a.log", "Feb 1 00:00:01 web nginx: " + COMMON + "\n");
        assertThat(decant.output("cat", "a.log")).startsWith("c1\n");
    }

    @Test
    void namesTheWidthsThatARuleShows() {
        String text = "id   name      amount\n---- --------- ------\n0001 Bo b        12.5\n0002 x\n";

        decant.cat(text).failed(1, "--widths 5,10,6");
        assertThat(decant.cat(text.replace(' ', '\u00a0'), "--widths", "5,10,6").lines())
                .startsWith("id,name,amount", "0001,Bo\u00a0b,12.5");
        assertThat(decant.cat(text, "--widths", "5,10,6").lines())
                .containsExactly("id,name,amount", "0001,Bo b,12.5", "0002,x,");
    }
}
