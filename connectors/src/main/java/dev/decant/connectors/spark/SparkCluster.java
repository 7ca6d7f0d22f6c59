package dev.decant.connectors.spark;

import dev.decant.cluster.Cluster;
import dev.decant.cluster.Submission;
import dev.decant.report.Reporter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** {@code --engine spark}, on this machine's cores, and {@code spark://HOST:PORT}. */
public class SparkCluster implements Cluster {
    /** {@code --engine yarn}. */
    public static final class Yarn extends SparkCluster {
        /** For the service loader. */
        public Yarn() {}

        @Override
        public String scheme() {
            return Master.YARN;
        }
    }

    /** For the service loader. */
    public SparkCluster() {}

    @Override
    public String scheme() {
        return "spark";
    }

    @Override
    public Submission open(String address, Map<String, String> environment, Path scratch, Reporter reporter)
            throws IOException {
        return new SparkSubmission(Master.parse(address), environment, scratch, reporter);
    }
}
