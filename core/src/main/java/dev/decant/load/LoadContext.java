package dev.decant.load;

import dev.decant.report.Reporter;
import dev.decant.source.http.WebSession;
import dev.decant.warehouse.Warehouse;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;

/**
 * What loads may know of the process that runs them.
 *
 * @param project the folder of the warehouse, to which the names of inputs are relative
 * @param base the folder that relative paths in the options start from
 */
public record LoadContext(
        Path project,
        Path base,
        Map<String, String> environment,
        InputStream stdin,
        Reporter reporter,
        WebSession web,
        RemoteTables remote) {
    /** One whose requests have nothing in common with those of other loads. */
    public LoadContext(Path project, Path base, Map<String, String> environment, InputStream stdin, Reporter reporter) {
        this(project, base, environment, stdin, reporter, new WebSession(), RemoteTables.NONE);
    }

    Warehouse warehouse() {
        return Warehouse.at(project);
    }
}
