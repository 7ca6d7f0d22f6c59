package dev.decant.cloud;

import dev.decant.plugin.Plugins;
import dev.decant.report.Reporter;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Makes and removes Spark clusters. It is found through {@link Plugins}; addresses are those of {@code --engine}. */
public interface ClusterService {
    /**
     * What a new cluster is to be.
     *
     * @param workers 0 for a single machine
     * @param idle how long it may go unused before it deletes itself
     */
    record Shape(int workers, String machine, String image, Duration idle) {}

    /** A cluster as its user sees it. What is not known is empty. */
    record Summary(String name, String state, int workers, String image, String idle, String jupyter, String engine) {}

    /** Returns once the cluster that the address names is running. */
    Summary create(String address, Shape shape, Map<String, String> environment, Reporter reporter) throws IOException;

    List<Summary> list(String address, Map<String, String> environment);

    /** Returns once the cluster is gone. */
    void delete(String address, Map<String, String> environment) throws IOException;
}
