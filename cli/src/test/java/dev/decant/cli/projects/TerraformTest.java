package dev.decant.cli.projects;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.decant.cli.Decant;
import dev.decant.cli.harness.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TerraformTest {
    /** Where {@code scripts/test} installs HashiCorp's programs. */
    private static final Path TOOLS = Path.of(System.getenv().getOrDefault("DECANT_TOOLS", "no-tools"));

    private static final String PROJECT = """
            vars: {lake: "gs://lake"}
            tables:
              shop.sales:
                from: https://example.org/sales-${date}.csv
                headers: {Authorization: "Bearer ${env.SHOP_KEY}"}
                jq-file: jq/sales.jq
                to: bigquery://proj/shop?location=EU&staging=gs://tmp.example.org/x
                schedule: "@daily"
                timezone: Europe/Madrid
              tickets:
                from: https://example.org/tickets
                oauth: {token-url: "https://example.org/token", client-id: reports, refresh-token: "${env.SHOP_KEY}"}
                mode: replace
              totals:
                sql: SELECT count(*) AS n FROM sales
                engine: bigquery://proj/shop
                to: bigquery://proj/shop
              uploads:
                from: ${lake}/incoming/*.csv
                to: postgresql://etl:${env.DB_PASSWORD}@db.example.org/analytics
                watch: true
              open_data:
                from: gs://open-${half}/*.csv
                each: {half: [north, south]}
                to: ${lake}/open
                engine: dataproc://proj/europe-west1?staging=gs://lake/tmp
                schedule: 0 6 1 * *
            notify:
              - sms: ${env.PHONE}
            """;

    @TempDir
    Path folder;

    private Decant decant;

    @BeforeEach
    void start() {
        decant = Decant.in(folder);
        decant.write("jq/sales.jq", ".");
    }

    @Test
    void everythingThatTheProjectUsesIsThere() throws Exception {
        assertThat(generate(PROJECT)).isEmpty();

        JsonNode resources = parse().get("resource");
        assertThat(resources.get("google_storage_bucket").findValuesAsText("name"))
                .containsExactlyInAnyOrder("lake", "tmp.example.org", "${var.project}-${var.name}-tokens");
        assertThat(resources.get("google_bigquery_dataset").findValuesAsText("location"))
                .containsExactly("EU");
        assertThat(resources.get("google_storage_bucket_iam_member").findParents("count"))
                .extracting(grant ->
                        grant.get("bucket").asText() + " " + grant.get("role").asText())
                .containsExactly("open-north roles/storage.objectViewer", "open-south roles/storage.objectViewer");
        assertThat(resources.get("google_cloud_run_v2_job").findValues("args"))
                .map(JsonNode::toString)
                .containsExactlyInAnyOrder("[\"run\",\"shop.sales\",\"totals\"]", "[\"run\",\"open_data\"]");
        assertThat(resources.get("google_cloud_scheduler_job").findParents("schedule"))
                .extracting(job -> job.get("schedule").asText() + " "
                        + job.get("time_zone").asText())
                .containsExactlyInAnyOrder("0 0 * * * Europe/Madrid", "0 6 1 * * UTC");
        assertThat(resources.get("google_storage_notification").findValuesAsText("bucket"))
                .containsExactly("${google_storage_bucket.lake.name}");
        assertThat(resources.findValuesAsText("role"))
                .noneMatch(role -> role.matches("(?i).*admin|roles/(owner|editor)"));
        assertThat(resources.findValuesAsText("role"))
                .contains("roles/dataproc.serverlessNode", "roles/iam.serviceAccountUser");
        assertThat(resources.get("google_storage_bucket_iam_member").findParents("role"))
                .filteredOn(grant -> grant.get("role").asText().equals("roles/storage.bucketViewer"))
                .hasSize(2);
        assertThat(resources.get("google_project_service").toString()).contains("dataprocrm", "compute");
        assertThat(folder.resolve("terraform/main.tf"))
                .content()
                .contains("\"DB_PASSWORD\", \"PHONE\", \"SHOP_KEY\", \"TWILIO_ACCOUNT_SID\"")
                .doesNotContain("hunter2");
        assertThat(folder.resolve("terraform/Dockerfile.dockerignore"))
                .content()
                .contains("\n*\n!decant.yaml\n!jq/sales.jq\n");
    }

    @Test
    void aJobTakesItsDateFromTheTablesZone() throws Exception {
        // These zones are 25 hours apart, so they never share a day.
        generate("""
                tables:
                  east: {from: "a.csv", tag: [date], to: "gs://lake/east", schedule: "@daily", timezone: Pacific/Kiritimati}
                  west: {from: "a.csv", tag: [date], to: "gs://lake/west", schedule: "@daily", timezone: Pacific/Niue}
                  fixed: {from: "a.csv", to: "gs://lake/fixed", schedule: "@daily", timezone: "+02:00"}
                """);
        JsonNode resources = parse().get("resource");
        decant.write("a.csv", "id\n1\n");
        decant.write(
                "decant.yaml", Files.readString(folder.resolve("decant.yaml")).replaceAll("to: \"[^\"]*\", ", ""));

        for (JsonNode arguments : resources.get("google_cloud_run_v2_job").findValues("args")) {
            decant.output(arguments.valueStream().map(JsonNode::asText).toArray(String[]::new));
        }

        assertThat(decant.rows("SELECT east.date > west.date FROM east, west")).containsExactly("true");
        assertThat(resources.findValuesAsText("time_zone"))
                .containsExactlyInAnyOrder("Pacific/Kiritimati", "Pacific/Niue", "Etc/GMT-2");
    }

    @Test
    void rotatedRefreshTokensOutlastAJob() throws Exception {
        generate(PROJECT);

        JsonNode resources = parse().get("resource");
        List<JsonNode> templates = resources.findParents("containers");
        assertThat(templates).hasSize(3).allSatisfy(template -> {
            assertThat(template.at("/volumes/0/gcs/0/bucket").asText()).contains("oauth_tokens");
            assertThat(template.at("/containers/0/env/0/name").asText()).isEqualTo("XDG_STATE_HOME");
            assertThat(template.at("/containers/0/env/0/value"))
                    .isEqualTo(template.at("/containers/0/volume_mounts/0/mount_path"));
        });
        assertThat(resources
                        .at("/google_storage_bucket/oauth_tokens/0/public_access_prevention")
                        .asText())
                .isEqualTo("enforced");
    }

    @Test
    void aDatabaseSourceGetsItsPasswordAndNoBucketForTokens() {
        generate(
                "tables: {t: {from: 'mysql://etl@db.example.org/shop', mode: replace, to: 'gs://lake/t', schedule: '@daily'}}");

        assertThat(folder.resolve("terraform/main.tf"))
                .content()
                .contains("MYSQL_PWD")
                .doesNotContain("oauth_tokens");
    }

    @Test
    void terraformValidatesIt() throws Exception {
        Path terraform = TOOLS.resolve("terraform/bin/terraform");
        assumeTrue(Files.exists(terraform), "Terraform and its Google provider are packaged only for x86-64");
        generate(PROJECT);

        run(terraform.toString(), "init", "-input=false", "-plugin-dir=" + TOOLS.resolve("terraform/plugins"));

        assertThat(run(terraform.toString(), "validate", "-no-color")).contains("is valid");
    }

    @Test
    void textStaysText() throws Exception {
        generate("""
                tables:
                  año: {from: a.csv, to: "bigquery://p/d?location=%22%0A%24%7Bvar.x%7D%25%7Bif%7D%5C", schedule: "@daily"}
                  ano: {from: a.csv, to: "bigquery://p/d", schedule: "@daily"}
                """);

        assertThat(parse().at("/resource/google_cloud_run_v2_job")).hasSize(2);
        assertThat(folder.resolve("terraform/main.tf"))
                .content()
                .contains("\"\\\"\\u" + "000a\\u" + "0024{var.x}\\u" + "0025{if}\\\\\"");
    }

    @Test
    void tablesThatNeedADiskAreNamedAndGetNoJob() throws Exception {
        String warnings = generate("""
                tables:
                  local: {from: "https://example.org/a.csv", schedule: "@daily"}
                  days: {from: "https://example.org/${date}.csv", to: [warehouse, "bigquery://p/d"], schedule: "@daily"}
                  partial: {sql: FROM days, to: "bigquery://p/d"}
                  outside: {from: ../a.csv, to: "bigquery://p/d", schedule: "@daily"}
                  folder: {from: "in/*.csv", to: "bigquery://p/d", watch: true}
                  pushed: {from: "gs://lake/*.csv", to: [warehouse, "bigquery://p/d"], watch: true}
                  recent: {sql: FROM pushed, to: "bigquery://p/d"}
                  unnamed: {from: "gs://${env.BUCKET}/*.csv", to: "bigquery://p/d"}
                """);

        assertThat(warnings)
                .contains("local cannot run in the cloud", "partial cannot run", "outside cannot run")
                .contains("folder is not watched", "pushed is not watched", "unnamed takes the name of a bucket");
        assertThat(parse().get("resource").findValues("args"))
                .map(JsonNode::toString)
                .containsExactly("[\"run\",\"days\"]");
    }

    @Test
    void onlyItsOwnFilesAreOverwritten() {
        generate(PROJECT);
        generate(PROJECT);
        Path own = decant.write("terraform/main.tf", "# mine");

        decant.run("cloud", "terraform").failed(2, "main.tf", "--out");

        assertThat(own).hasContent("# mine");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tables: {t: {from: a.csv, to: 'postgresql://etl:hunter2@db.example.org/x'}}",
                "tables: {t: {from: 'https://example.org/a?api_key=hunter2'}}",
                "tables: {t: {from: 'https://example.org/a', headers: {Authorization: Bearer hunter2}}}",
                "tables: {t: {from: 'https://example.org/a', oauth: {token-url: 'https://example.org/t', client-id: a, client-secret: hunter2}}}",
                "{tables: {t: {from: a.csv}}, notify: [{slack: 'https://example.org/hunter2'}]}"
            })
    void aCredentialThatIsWrittenOutStaysOutOfTheImage(String project) {
        decant.write("decant.yaml", project);

        assertThat(decant.run("cloud", "terraform").failed(2, "into the image").err())
                .doesNotContain("hunter2");
        assertThat(folder.resolve("terraform")).doesNotExist();
    }

    private String generate(String project) {
        decant.write("decant.yaml", project);
        return decant.withEnv("DB_PASSWORD", "hunter2")
                .run("cloud", "terraform")
                .succeeded()
                .err();
    }

    private JsonNode parse() throws IOException, InterruptedException {
        String node = Programs.require("node").toString();
        Path parser = TOOLS.resolve("node_modules/@cdktf/hcl2json");
        assumeTrue(Files.exists(parser) || System.getenv("CI") != null, "scripts/test installs hcl2json");
        String script = """
                require(process.argv[1]).parse("main.tf", fs.readFileSync("main.tf", "utf8"))
                  .then(parsed => console.log(JSON.stringify(parsed)))""";
        return new ObjectMapper().readTree(run(node, "-e", script, parser.toString()));
    }

    private String run(String... command) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(List.of(command))
                .directory(folder.resolve("terraform").toFile())
                .redirectErrorStream(true);
        // Terraform would ask HashiCorp whether there is a newer version.
        builder.environment().put("CHECKPOINT_DISABLE", "1");
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
