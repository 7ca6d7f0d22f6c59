package dev.decant.cli.clusters;

import static dev.decant.cli.google.FakeDataproc.REGION;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.decant.cli.Decant;
import dev.decant.cli.google.FakeDataproc;
import dev.decant.cli.google.FakeGoogle.Fault;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterCommandTest {
    @AutoClose
    final FakeDataproc dataproc = new FakeDataproc();

    private Decant decant;

    @BeforeEach
    void start(@TempDir Path folder) {
        decant = dataproc.serving(Decant.in(folder));
    }

    @Test
    void clustersAreCreatedListedAndDeleted() {
        assertThat(decant.output("cloud", "cluster", "create", REGION + "/lab")).contains("https://lab.example.org/");
        decant.output("-C", ".", "cloud", "cluster", "create", REGION + "/one", "--workers=0", "--idle-minutes=5");

        JsonNode config = dataproc.clusters.get("lab").get("config");
        assertThat(config.at("/softwareConfig/optionalComponents/0").asText()).isEqualTo("JUPYTER");
        assertThat(config.at("/endpointConfig/enableHttpPortAccess").asBoolean())
                .isTrue();
        assertThat(decant.run("cloud", "cluster", "list", REGION).lines())
                .containsExactly(
                        "cluster,state,workers,image,idle_limit,jupyter,engine",
                        "lab,RUNNING,2,3.0,1800s,https://lab.example.org/," + REGION + "/lab",
                        "one,RUNNING,0,3.0,300s,https://one.example.org/," + REGION + "/one");

        decant.output("cloud", "cluster", "delete", REGION + "/lab");
        assertThat(dataproc.clusters).containsOnlyKeys("one");
        decant.run("cloud", "cluster", "delete", REGION + "/lab").failed(4, "no such cluster");
    }

    @Test
    void aLostAnswerIsNoConflictButATakenNameIs() {
        AtomicBoolean first = new AtomicBoolean(true);
        dataproc.inject(request -> first.getAndSet(false) ? Fault.ERROR_AFTERWARDS : Fault.NONE);

        decant.output("cloud", "cluster", "create", REGION + "/lab");

        decant.run("cloud", "cluster", "create", REGION + "/lab").failed(2, "exists already");
    }

    @Test
    void aFailedStartSaysHowToStopTheBill() {
        dataproc.failure = "The zone has no machines left";

        decant.run("cloud", "cluster", "create", REGION + "/lab").failed(4, "no machines left", "cluster delete");
    }

    @Test
    void whatCouldNotWorkIsRefusedBeforeAnyRequest() {
        decant.run("cloud", "cluster", "create", REGION + "/lab", "--image=2.2").failed(2, "Java 17");
        decant.run("cloud", "cluster", "create", REGION + "/lab", "--workers=1").failed(2, "2 or more");
        decant.run("cloud", "cluster", "create", REGION + "/lab", "--idle-minutes=1")
                .failed(2, "14 days");
        decant.run("cloud", "cluster", "create", REGION).failed(2, "no cluster is named");
        decant.run("cloud", "cluster", "list", "dataproc://proj").failed(2, "PROJECT/REGION");
        decant.run("cloud", "clutser").failed(2, "decant cloud cluster");

        assertThat(dataproc.requests()).isEmpty();
    }
}
