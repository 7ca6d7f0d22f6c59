package dev.decant.connectors.files;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.decant.connectors.bucket.ObjectStore;
import dev.decant.destination.Destination;
import dev.decant.destination.TableName;
import dev.decant.destination.TableState;
import dev.decant.error.DecantException;
import dev.decant.report.Reporter;
import java.io.IOException;
import java.time.Duration;

/** A folder or a bucket as the home of tables. One load uses it for all its tries. */
final class FilesDestination implements Destination {
    private static final long FIRST_PATIENCE_MILLISECONDS = 250;

    private final FilesLocation site;
    private final FileLayout layout;
    private final PathClaims writer = new PathClaims();

    private int tries;

    FilesDestination(FilesLocation site, FileLayout layout) {
        this.site = site;
        this.layout = layout;
    }

    @Override
    public TableState peek(TableName table) throws IOException {
        try (ObjectStore store = site.connector().get()) {
            return new ManifestFile(site, store, table)
                    .readSettled(writer, Reporter.SILENT)
                    .state();
        }
    }

    @Override
    public FilesTransaction begin(TableName table, Reporter reporter) throws IOException {
        ObjectStore store = site.connector().get();
        try {
            ManifestFile file = new ManifestFile(site, store, table);
            giveWay(file);
            return new FilesTransaction(file, layout, writer, reporter);
        } catch (IOException | RuntimeException failure) {
            store.close();
            throw failure;
        }
    }

    @Override
    public void drop(TableName table, Reporter reporter) throws IOException {
        try (FilesTransaction transaction = begin(table, reporter)) {
            if (!transaction.state().exists() && !transaction.state().lastRunFailed()) {
                throw DecantException.usage(site.place(), "there is no table " + table, "check its name, and --to");
            }
            transaction.drop();
        }
    }

    /**
     * A claim may be a dead run's, so a first try takes it over. A run that has been overtaken knows its rival to be
     * alive, and waits for it, longer each time, lest the two overtake each other for ever.
     */
    private void giveWay(ManifestFile file) throws IOException {
        long patience = tries == 0 ? 0 : FIRST_PATIENCE_MILLISECONDS << (2 * Math.min(tries, 7));
        tries++;
        for (long waited = 0, pause = 50; waited < patience; waited += pause, pause = Math.min(2 * pause, 5000)) {
            Manifest.Claim claim = file.read().claim();
            if (claim.paths().isEmpty() || claim.writer().equals(writer.id())) {
                return;
            }
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(pause));
        }
    }
}
