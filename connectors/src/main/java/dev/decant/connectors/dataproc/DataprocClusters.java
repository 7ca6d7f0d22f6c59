package dev.decant.connectors.dataproc;

import static java.util.Objects.requireNonNullElse;

import com.google.api.services.dataproc.model.Cluster;
import com.google.api.services.dataproc.model.ClusterConfig;
import com.google.api.services.dataproc.model.EndpointConfig;
import com.google.api.services.dataproc.model.GceClusterConfig;
import com.google.api.services.dataproc.model.InstanceGroupConfig;
import com.google.api.services.dataproc.model.LifecycleConfig;
import com.google.api.services.dataproc.model.ListClustersResponse;
import com.google.api.services.dataproc.model.Operation;
import com.google.api.services.dataproc.model.SoftwareConfig;
import dev.decant.cloud.ClusterService;
import dev.decant.error.DecantException;
import dev.decant.report.Reporter;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Clusters with Jupyter, which is reached through Google's own sign-in. */
public final class DataprocClusters implements ClusterService {
    private static final Duration LEAST_IDLE = Duration.ofMinutes(5);
    private static final Duration MOST_IDLE = Duration.ofDays(14);

    @Override
    public Summary create(String text, Shape shape, Map<String, String> environment, Reporter reporter)
            throws IOException {
        Address address = Address.parse(text);
        Cluster cluster = new Cluster()
                .setProjectId(address.project())
                .setClusterName(address.requireCluster())
                .setLabels(Region.LABELS)
                .setConfig(configure(address, shape));
        Region region = Region.of(address, environment);
        // With it, a request that is repeated after a lost answer finds its own operation.
        String requestId = UUID.randomUUID().toString();
        Operation operation = region.api()
                .callUnless(
                        409,
                        () -> region.projects()
                                .regions()
                                .clusters()
                                .create(address.project(), address.region(), cluster)
                                .setRequestId(requestId)
                                .execute())
                .orElseThrow(() -> DecantException.usage(
                        address.place(), "this cluster exists already", "use it, or choose another name"));
        reporter.note("Starting " + address.place() + ", which takes a few minutes");
        finish(region, operation, "its machines may still be billed: decant cloud cluster delete " + address.place());
        return summarize(address, region.cluster());
    }

    @Override
    public List<Summary> list(String text, Map<String, String> environment) {
        Region region = Region.of(text, environment);
        Address address = region.address();
        List<Summary> clusters = new ArrayList<>();
        String next = null;
        do {
            String token = next;
            ListClustersResponse page = region.api()
                    .call(() -> region.projects()
                            .regions()
                            .clusters()
                            .list(address.project(), address.region())
                            .setPageToken(token)
                            .execute());
            if (page.getClusters() != null) {
                page.getClusters().forEach(cluster -> clusters.add(summarize(address, cluster)));
            }
            next = page.getNextPageToken();
        } while (next != null && !next.isEmpty());
        return clusters;
    }

    @Override
    public void delete(String text, Map<String, String> environment) throws IOException {
        Region region = Region.of(text, environment);
        Address address = region.address();
        Cluster cluster = region.cluster();
        String requestId = UUID.randomUUID().toString();
        Optional<Operation> operation = region.api()
                .callUnless(
                        404,
                        () -> region.projects()
                                .regions()
                                .clusters()
                                .delete(address.project(), address.region(), cluster.getClusterName())
                                .setClusterUuid(cluster.getClusterUuid())
                                .setRequestId(requestId)
                                .execute());
        if (operation.isPresent()) {
            finish(region, operation.get(), "run it again");
        }
    }

    /** Images before 3.0 have Java 11 and Spark 3, which cannot run Decant. */
    static void requireRecent(String image, Address address) {
        if (image.matches("[012]\\..*")) {
            throw DecantException.usage(
                    address.place(),
                    "image " + image + " has neither Java 17 nor Spark 4",
                    "use a cluster of image 3.0 or later");
        }
    }

    private static ClusterConfig configure(Address address, Shape shape) {
        requireRecent(shape.image(), address);
        if (shape.workers() < 0 || shape.workers() == 1) {
            throw DecantException.usage("a cluster cannot have --workers " + shape.workers(), "give 0, or 2 or more");
        }
        if (shape.idle().compareTo(LEAST_IDLE) < 0 || shape.idle().compareTo(MOST_IDLE) > 0) {
            throw DecantException.usage(
                    "--idle-minutes is out of Dataproc's range", "give 5 to 20160, which is 14 days");
        }
        SoftwareConfig software =
                new SoftwareConfig().setImageVersion(shape.image()).setOptionalComponents(List.of("JUPYTER"));
        InstanceGroupConfig master =
                new InstanceGroupConfig().setNumInstances(1).setMachineTypeUri(shape.machine());
        ClusterConfig config = new ClusterConfig()
                .setSoftwareConfig(software)
                .setMasterConfig(master)
                .setGceClusterConfig(new GceClusterConfig()
                        .setInternalIpOnly(true)
                        .setServiceAccount(address.account())
                        .setSubnetworkUri(address.subnet()))
                .setEndpointConfig(new EndpointConfig().setEnableHttpPortAccess(true))
                .setLifecycleConfig(
                        new LifecycleConfig().setIdleDeleteTtl(shape.idle().toSeconds() + "s"));
        if (shape.workers() == 0) {
            software.setProperties(Map.of("dataproc:dataproc.allow.zero.workers", "true"));
            return config;
        }
        return config.setWorkerConfig(master.clone().setNumInstances(shape.workers()));
    }

    private static void finish(Region region, Operation started, String remedy) throws IOException {
        Operation ended = region.await(
                () -> region.projects()
                        .regions()
                        .operations()
                        .get(started.getName())
                        .execute(),
                operation -> Boolean.TRUE.equals(operation.getDone()));
        if (ended.getError() != null) {
            throw DecantException.service(
                    region.address().place(),
                    "Dataproc failed: " + ended.getError().getMessage(),
                    remedy);
        }
    }

    private static Summary summarize(Address address, Cluster cluster) {
        Optional<ClusterConfig> config = Optional.ofNullable(cluster.getConfig());
        Map<String, String> links = config.map(ClusterConfig::getEndpointConfig)
                .map(EndpointConfig::getHttpPorts)
                .orElse(Map.of());
        return new Summary(
                cluster.getClusterName(),
                requireNonNullElse(cluster.getStatus().getState(), ""),
                config.map(ClusterConfig::getWorkerConfig)
                        .map(InstanceGroupConfig::getNumInstances)
                        .orElse(0),
                config.map(ClusterConfig::getSoftwareConfig)
                        .map(SoftwareConfig::getImageVersion)
                        .orElse(""),
                config.map(ClusterConfig::getLifecycleConfig)
                        .map(LifecycleConfig::getIdleDeleteTtl)
                        .orElse("never"),
                links.getOrDefault("JupyterLab", links.getOrDefault("Jupyter", "")),
                address.of(cluster.getClusterName()));
    }
}
