package dev.decant.cli.terraform;

import static dev.decant.cli.terraform.Hcl.name;
import static dev.decant.cli.terraform.Hcl.string;
import static java.util.stream.Collectors.joining;

import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.options.TriggerOptions;
import dev.decant.project.Schedule;
import dev.decant.project.Table;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** What starts loads: a Cloud Run job for each schedule, and one service that watched buckets tell of new files. */
final class Triggers {
    static final String SHARED = """

            variable "image" {
              description = "The image that was built from the Dockerfile beside this file."
              type        = string
            }

            variable "memory" {
              description = "Cloud Run's disk is memory too, so this must hold a run's downloads and parts."
              type        = string
              default     = "4Gi"
            }

            # It may start loads, and nothing else.
            resource "google_service_account" "trigger" {
              account_id = "${var.name}-trigger"
              depends_on = [google_project_service.api]
            }
            """;

    private static final String CONTAINER = """
            service_account = google_service_account.runner.email

            containers {
              image = var.image
              %s

              resources {
                limits = { cpu = "2", memory = var.memory }%s
              }
            %s}""";

    private static final String SECRETS = """

              dynamic "env" {
                for_each = google_secret_manager_secret_iam_member.runner
                content {
                  name = env.key
                  value_source {
                    secret_key_ref {
                      secret  = data.google_secret_manager_secret.runner[env.key].secret_id
                      version = "latest"
                    }
                  }
                }
              }
            """;

    private final CloudResources needs;

    Triggers(CloudResources needs) {
        this.needs = needs;
    }

    String job(Table table, String schedule, List<TableName> run) {
        TriggerOptions trigger = table.options().trigger;
        List<String> arguments = Stream.concat(Stream.of("run"), run.stream().map(TableName::toString))
                .toList();
        return """

                resource "google_cloud_run_v2_job" "%1$s" {
                  name                = "${var.name}-%1$s"
                  location            = var.region
                  deletion_protection = false
                  depends_on          = [google_project_service.api]

                  template {
                    template {
                      timeout         = "21600s"
                      max_retries     = 1
                %2$s    }
                  }
                }

                resource "google_cloud_run_v2_job_iam_member" "%1$s" {
                  name     = google_cloud_run_v2_job.%1$s.name
                  location = var.region
                  role     = "roles/run.invoker"
                  member   = google_service_account.trigger.member
                }

                resource "google_cloud_scheduler_job" "%1$s" {
                  name      = "${var.name}-%1$s"
                  region    = var.region
                  schedule  = %3$s
                  time_zone = %4$s

                  http_target {
                    http_method = "POST"
                    uri         = "https://run.googleapis.com/v2/${google_cloud_run_v2_job.%1$s.id}:run"

                    oauth_token {
                      service_account_email = google_service_account.trigger.email
                    }
                  }
                }
                """.formatted(
                        name(table.name().toString()),
                        container("args  = " + Hcl.list(arguments), "", 6),
                        string(new Schedule(schedule, trigger.zone()).cron()),
                        string(zoneName(table)));
    }

    /** Cloud Scheduler takes only the names of the time zone database, in which fixed offsets have the opposite sign. */
    private static String zoneName(Table table) {
        ZoneId zone = table.options().trigger.zone();
        if (ZoneId.getAvailableZoneIds().contains(zone.getId())) {
            return zone.getId();
        }
        int seconds = zone.getRules().getOffset(Instant.EPOCH).getTotalSeconds();
        String name = String.format(Locale.ROOT, "Etc/GMT%+d", -seconds / 3600);
        if (seconds % 3600 != 0 || !ZoneId.getAvailableZoneIds().contains(name)) {
            throw DecantException.usage(
                    table.place(), "Cloud Scheduler has no time zone " + zone, "write a name such as Asia/Kolkata");
        }
        return name;
    }

    String service(List<TableName> watched) {
        String arguments = Stream.of(
                        "\"serve\", \"--host\", \"0.0.0.0\", \"--port\", \"8080\"",
                        "\"--url\", local.watcher_url",
                        "\"--push-account\", google_service_account.trigger.email",
                        "\"--push-audience\", var.name",
                        "\"--push-only\", "
                                + string(watched.stream()
                                        .map(TableName::toString)
                                        .collect(joining(","))))
                .collect(joining(",\n    ", "[\n    ", ",\n  ]"));
        return """

                data "google_project" "this" {}

                locals {
                  watcher_url = "https://${var.name}-watcher-${data.google_project.this.number}.${var.region}.run.app"
                }

                # It stops when idle. A load may outlast its notification, which is then sent again, so it keeps its CPU.
                resource "google_cloud_run_v2_service" "watcher" {
                  name                = "${var.name}-watcher"
                  location            = var.region
                  custom_audiences    = [var.name]
                  deletion_protection = false
                  depends_on          = [google_project_service.api]

                  template {
                    timeout = "3600s"

                    scaling {
                      max_instance_count = 1
                    }

                %s  }
                }

                resource "google_cloud_run_v2_service_iam_member" "watcher" {
                  name     = google_cloud_run_v2_service.watcher.name
                  location = var.region
                  role     = "roles/run.invoker"
                  member   = google_service_account.trigger.member
                }

                resource "google_pubsub_topic" "arrivals" {
                  name       = "${var.name}-arrivals"
                  depends_on = [google_project_service.api]
                }

                data "google_storage_project_service_account" "storage" {}

                resource "google_pubsub_topic_iam_member" "storage" {
                  topic  = google_pubsub_topic.arrivals.id
                  role   = "roles/pubsub.publisher"
                  member = "serviceAccount:${data.google_storage_project_service_account.storage.email_address}"
                }

                resource "google_pubsub_subscription" "arrivals" {
                  name                 = "${var.name}-arrivals"
                  topic                = google_pubsub_topic.arrivals.id
                  ack_deadline_seconds = 600

                  # By default a subscription is deleted after a quiet month.
                  expiration_policy {
                    ttl = ""
                  }

                  retry_policy {
                    minimum_backoff = "10s"
                  }

                  push_config {
                    push_endpoint = "${local.watcher_url}/pubsub"

                    oidc_token {
                      service_account_email = google_service_account.trigger.email
                      audience              = var.name
                    }
                  }
                }
                """.formatted(container("args = " + arguments, "\n\n    cpu_idle = false", 4))
                + needs.buckets.entrySet().stream()
                        .filter(bucket -> bucket.getValue().watched)
                        .map(Triggers::notification)
                        .collect(joining());
    }

    private static String notification(Map.Entry<String, CloudResources.Bucket> bucket) {
        return """

                resource "google_storage_notification" "%s" {
                  bucket         = %s
                  topic          = google_pubsub_topic.arrivals.id
                  payload_format = "JSON_API_V1"
                  event_types    = ["OBJECT_FINALIZE"]
                  depends_on     = [google_pubsub_topic_iam_member.storage]
                }
                """.formatted(name(bucket.getKey()), Storage.reference(bucket.getKey(), bucket.getValue()));
    }

    private String container(String arguments, String moreResources, int indent) {
        String settings = (needs.secrets.isEmpty() ? "" : SECRETS) + (needs.keepsTokens ? TokenVolume.MOUNT : "");
        return (CONTAINER.formatted(arguments, moreResources, settings)
                        + (needs.keepsTokens ? "\n" + TokenVolume.VOLUME : ""))
                .indent(indent)
                .replaceAll("(?m)^ +$", "");
    }
}
