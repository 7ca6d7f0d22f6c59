package dev.decant.connectors.dataproc;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code dataproc://PROJECT/REGION[/CLUSTER][?staging=gs://BUCKET/FOLDER&account=EMAIL&subnet=NAME]}. */
record Address(
        String project,
        String region,
        @Nullable String cluster,
        @Nullable String staging,
        @Nullable String account,
        @Nullable String subnet) {
    static final String SCHEME = "dataproc";

    private static final String NAME = "[a-z](?:[a-z0-9-]{0,49}[a-z0-9])?";
    private static final Pattern FORM = Pattern.compile(
            "(?i:dataproc)://([a-z][a-z0-9.:-]*)/([a-z]+-[a-z]+\\d+)(?:/(" + NAME + "))?/?(?:\\?(.+))?");
    private static final Map<String, String> PARAMETERS = Map.of(
            "cluster", NAME,
            "staging", "gs://[a-z0-9._-]+(/[\\w.-]+)*/?",
            "account", "[^@\\s]+@[^@\\s]+",
            "subnet", "\\S+");

    static Address parse(String text) {
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            throw DecantException.usage(
                    text + " is not an address in Dataproc",
                    "write dataproc://PROJECT/REGION or dataproc://PROJECT/REGION/CLUSTER in lower case,"
                            + " with a region such as europe-west1");
        }
        Map<String, String> given = new HashMap<>();
        for (String pair : form.group(4) == null ? new String[0] : form.group(4).split("&")) {
            String[] halves = pair.split("=", 2);
            String rule = PARAMETERS.get(halves[0]);
            if (rule == null || halves.length == 1 || !halves[1].matches(rule)) {
                throw DecantException.usage(
                        "an address in Dataproc cannot have " + pair,
                        "it takes staging=gs://BUCKET/FOLDER, cluster=NAME, account=EMAIL and subnet=NAME");
            }
            given.put(halves[0], halves[1]);
        }
        return new Address(
                form.group(1),
                form.group(2),
                form.group(3) == null ? given.get("cluster") : form.group(3),
                given.get("staging"),
                given.get("account"),
                given.get("subnet"));
    }

    String requireCluster() {
        if (cluster == null) {
            throw DecantException.usage(place(), "no cluster is named", "write " + of("CLUSTER"));
        }
        return cluster;
    }

    /** The address of a cluster in this region. */
    String of(String name) {
        return SCHEME + "://" + project + "/" + region + (name.isEmpty() ? "" : "/" + name);
    }

    Place place() {
        return Place.of(of(Objects.requireNonNullElse(cluster, "")));
    }
}
