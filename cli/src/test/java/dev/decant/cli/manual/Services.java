package dev.decant.cli.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.google.FakeBigQuery;
import dev.decant.cli.google.FakeDataproc;
import dev.decant.cli.google.FakeStorage;
import dev.decant.cli.harness.TestWebServer;
import dev.decant.cli.harness.TestWebServer.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Stand-ins on loopback for the outside services that an example may use. */
final class Services implements AutoCloseable {
    private static final String SITE = "https://example.org";
    private static final String OTHER_ADDRESS = "(?!gs|bigquery|dataproc|file)\\b[a-z0-9]+://";

    private final TestWebServer web = TestWebServer.start();
    private final FakeStorage storage = new FakeStorage();
    private final FakeDataproc dataproc = new FakeDataproc();
    private final FakeBigQuery bigQuery;
    private final Map<String, String> addresses = Map.of(
            SITE, web.url(""), "bigquery://my-project/", "bigquery://p/", "dataproc://my-project/", "dataproc://proj/");

    /** The web site serves the files of {@code home}. */
    Services(Path home, Path scratch) {
        bigQuery = new FakeBigQuery(scratch, storage.objects::get);
        web.otherwise(request -> {
            Path path = home.resolve(request.uri().getPath().substring(1));
            Path file = Files.isDirectory(path) ? path.resolve("index.html") : path;
            return Files.exists(file) ? Reply.file(request, Files.readAllBytes(file)) : Reply.of(404, "");
        });
    }

    Decant serving(Decant decant) {
        return dataproc.serving(bigQuery.serving(storage.serving(decant)));
    }

    /** Refuses a text that names any other server, since tests talk to loopback only. */
    String toLoopback(String text) {
        assertThat(text.replace(SITE + "/", "/"))
                .as("an example that runs has only " + SITE + "/, gs://, bigquery:// and dataproc://")
                .doesNotContainPattern(OTHER_ADDRESS);
        for (Map.Entry<String, String> address : addresses.entrySet()) {
            text = text.replace(address.getKey(), address.getValue());
        }
        return text;
    }

    String asWritten(String text) {
        for (Map.Entry<String, String> address : addresses.entrySet()) {
            text = text.replace(address.getValue(), address.getKey());
        }
        return text;
    }

    @Override
    public void close() throws IOException {
        web.close();
        storage.close();
        dataproc.close();
        bigQuery.close();
    }
}
