package dev.decant.cli;

import dev.decant.cluster.Cluster;
import dev.decant.cluster.Jobs;
import dev.decant.cluster.SharedFolder;
import dev.decant.cluster.Submission;
import dev.decant.report.Reporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** {@code --engine tasks://BYTES}: a cluster's jobs without Spark. It does every task twice, as a speculating one may. */
public final class InProcessCluster implements Cluster {
    /** For the service loader. */
    public InProcessCluster() {}

    @Override
    public String scheme() {
        return "tasks";
    }

    @Override
    public Submission open(String address, Map<String, String> environment, Path scratch, Reporter reporter) {
        return new Submission() {
            @Override
            public String folder() {
                return scratch.toUri().toString();
            }

            @Override
            public void share(Path file, String name) throws IOException {
                Files.createSymbolicLink(fetch(name), file.toAbsolutePath());
            }

            @Override
            public void run() throws IOException {
                Jobs.run(
                        SharedFolder.local(scratch),
                        tasks -> tasks.stream()
                                .map(task -> {
                                    byte[] first = Jobs.perform(task);
                                    Jobs.perform(task);
                                    return first;
                                })
                                .toList());
            }

            @Override
            public Path fetch(String name) {
                return scratch.resolve(name);
            }

            @Override
            public long taskBytes() {
                return Long.parseLong(address.substring("tasks://".length()));
            }

            @Override
            public void close() {
                // The scratch folder is the load's to delete.
            }
        };
    }
}
