package dev.decant.cli.projects;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.TestWebServer;
import dev.decant.cli.harness.TestWebServer.Reply;
import dev.decant.cli.harness.TestWebServer.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A secret appears in no output, in no message and in no file of the project folder. */
class ProjectSecretsTest {
    /** No way of encoding the secret changes this part of it. */
    private static final String MARK = "Zq7Xw9Kp";

    private static final String SECRET = MARK + "/+ &=" + MARK;
    private static final String PROJECT = """
            vars:
              site: http://127.0.0.1:%d
              bearer: Bearer ${env.KEY}
            tables:
              in_header: {from: '${site}/a.csv', headers: {Authorization: '${bearer}'}, tag: [input]}
              in_query: {from: '${site}/a.csv', params: {key: '${env.KEY}'}, mode: sync}
              in_path: {from: '${site}/${env.PATH_KEY}/a.csv', tag: [input], max-rejects: 1}
              as_password: {from: 'http://me:${env.KEY}@127.0.0.1:%<d/a.csv', tag: [input]}
              in_links: {from: '${site}/page', params: {key: '${env.KEY}'}, links: csv, tag: [input]}
              in_option: {from: '${site}/a.csv', nulls: ['${env.KEY}']}
              paged:
                from: ${site}/api
                params: {key: '${env.KEY}'}
                paging: {style: link, records: .items, next: .next}
                mode: replace
                tag: [input]
              refused: {from: '${site}/echo', params: {key: '${env.KEY}'}, headers: {Authorization: '${bearer}'}}
            notify:
              - {webhook: '${site}/hook', when: [loaded, failure]}
              - {webhook: '${site}/echo?key=${env.KEY}'}
            """;

    @AutoClose
    private final TestWebServer web = TestWebServer.start();

    private final List<String> shown = new ArrayList<>();
    private Path folder;
    private Decant decant;

    @BeforeEach
    void start(@TempDir Path temporary) {
        folder = temporary;
        decant = Decant.in(folder)
                .withEnv("KEY", SECRET)
                .withEnv("PATH_KEY", MARK)
                .withEnv("DECANT_TRACE", "1");
        web.serve("/a.csv", "n\n1\n");
        web.serve("/" + MARK + "/a.csv", "a,b\n1,2\n3,4\n5,6,7\n8,9\n");
        web.on(
                "/page",
                request -> Reply.of(200, "<a href='a.csv?" + request.uri().getRawQuery() + "'>a</a>"));
        web.on("/api", request -> Reply.of(200, page(request)));
        web.on("/echo", request -> Reply.of(400, request.uri() + " " + request.header("Authorization")));
        web.on("/hook", request -> Reply.of(200, ""));
        decant.write("decant.yaml", PROJECT.formatted(web.port()));
    }

    @Test
    void throughLoadsFailuresStatusAndMessages() throws IOException {
        run("run", "--dry-run");
        assertThat(run("run").exitCode()).isEqualTo(4);
        run("run", "--rebuild");
        run("status");
        for (String table : "in_header in_query in_path as_password in_links in_option paged".split(" ", -1)) {
            run("status", table, "-o", "json").succeeded();
            assertThat(run("sql", "FROM " + table).succeeded().lines()).hasSizeGreaterThan(1);
        }
        run("status", "refused", "-o", "json").succeeded();
        run("sql", "FROM in_path__rejects").succeeded();

        assertThat(web.requests("/a.csv"))
                .anyMatch(request -> request.parameter("key").equals(SECRET));
        assertThat(shown).noneMatch(text -> text.contains(MARK));
        assertThat(web.requests("/hook"))
                .isNotEmpty()
                .noneMatch(request -> request.body().contains(MARK));
        for (String file : decant.files()) {
            assertThat(file + Files.readString(folder.resolve(file), ISO_8859_1))
                    .as(file)
                    .doesNotContain(MARK);
        }
    }

    @Test
    void aRotatedKeyLoadsNothingTwice() {
        run("run", "in_query", "in_links", "as_password").succeeded();

        decant.withEnv("KEY", "another")
                .run("run", "in_query", "in_links", "as_password")
                .succeeded();

        assertThat(decant.rows("SELECT count(*) FROM in_query, in_links, as_password"))
                .containsExactly("1");
    }

    @Test
    void aSecretIsNotBoundInAProgram() {
        decant.write("decant.yaml", "vars: {key: '${env.KEY}'}\ntables: {t: {sql: SELECT $key AS leak}}");

        run("run").failed(2, "secrets are never bound");
    }

    private static String page(Request request) {
        return request.parameter("page").isEmpty()
                ? "{\"items\": [{\"n\": 1}], \"next\": \"/api?page=2&"
                        + request.uri().getRawQuery() + "\"}"
                : "{\"items\": [{\"n\": 2}], \"next\": null}";
    }

    private Decant.Result run(String... arguments) {
        Decant.Result result = decant.withTerminal(2000).run(arguments);
        shown.add(result.out() + result.err());
        return result;
    }
}
