package dev.decant.cli.terraform;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.options.TriggerOptions;
import dev.decant.project.Outline;
import dev.decant.project.Table;
import dev.decant.report.Reporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The files that set a project up in Google Cloud. Tables that could not run there are named in warnings. */
public final class Terraform {
    private static final String HEADER =
            "# Written by decant cloud terraform, which will overwrite it unless this line is removed.\n";

    private static final String MAIN = """

            terraform {
              required_providers {
                google = {
                  source  = "hashicorp/google"
                  version = "~> 7.0"
                }
              }
            }

            provider "google" {
              project = var.project
              region  = var.region
            }

            variable "project" {
              description = "The Google Cloud project of the accounts, buckets and jobs."
              type        = string
            }

            variable "region" {
              description = "Where jobs run."
              type        = string
              default     = "us-central1"
            }

            variable "location" {
              description = "Where data lies whose address names no location."
              type        = string
              default     = "US"
            }

            variable "name" {
              description = "The start of the names of accounts and jobs, to tell Decant's projects apart."
              type        = string
              default     = "decant"
            }

            variable "shared" {
              description = "Buckets and PROJECT.DATASETs that are only read, and public or not yours to grant."
              type        = set(string)
              default     = []
            }

            resource "google_project_service" "api" {
              for_each           = toset(%s)
              service            = "${each.key}.googleapis.com"
              disable_on_destroy = false
            }

            # Loads run as this account.
            resource "google_service_account" "runner" {
              account_id = "${var.name}-runner"
              depends_on = [google_project_service.api]
            }

            output "service_account" {
              value = google_service_account.runner.email
            }
            """;

    private static final String SECRETS = """

            # Make each one first, so that no value enters Terraform's state: gcloud secrets create NAME --data-file=-
            data "google_secret_manager_secret" "runner" {
              for_each  = toset(%s)
              secret_id = each.key
            }

            resource "google_secret_manager_secret_iam_member" "runner" {
              for_each  = data.google_secret_manager_secret.runner
              secret_id = each.value.secret_id
              role      = "roles/secretmanager.secretAccessor"
              member    = google_service_account.runner.member
            }
            """;

    private final Map<String, String> files = new TreeMap<>();
    private final Set<String> apis = new TreeSet<>(Set.of("iam"));

    public Terraform(Outline outline, Reporter reporter) {
        WrittenSecrets.refuse(outline);
        CloudResources needs = new CloudResources(outline, reporter);
        String triggers = triggers(outline, needs, reporter);
        if (!needs.bigQueryProjects.isEmpty()) {
            apis.add("bigquery");
        }
        if (!needs.dataprocProjects.isEmpty()) {
            apis.addAll(List.of("compute", "dataproc", "dataprocrm"));
        }
        if (!triggers.isEmpty()) {
            apis.add("run");
            triggers = (needs.secrets.isEmpty() ? "" : SECRETS.formatted(Hcl.list(needs.secrets)))
                    + (needs.keepsTokens ? TokenVolume.BUCKET : "")
                    + Triggers.SHARED
                    + triggers;
        }
        files.put("main.tf", MAIN.formatted(Hcl.list(apis)) + Storage.of(needs) + triggers);
        files.put("Dockerfile", Image.dockerfile(outline.tables()));
        files.put("Dockerfile.dockerignore", Image.ignoreFile(outline));
    }

    /** Writes the files, or none if one of the user's own is in the way, and returns their names. */
    public List<String> writeTo(Path folder) throws IOException {
        for (String name : files.keySet()) {
            Path file = folder.resolve(name);
            if (Files.exists(file) && !new String(Files.readAllBytes(file), UTF_8).startsWith(HEADER.strip())) {
                throw DecantException.usage(
                        Place.of(file.toString()),
                        "this file is your own, and is not overwritten",
                        "name another folder with --out");
            }
        }
        Files.createDirectories(folder);
        for (Map.Entry<String, String> file : files.entrySet()) {
            Files.writeString(folder.resolve(file.getKey()), HEADER + file.getValue());
        }
        return List.copyOf(files.keySet());
    }

    private String triggers(Outline outline, CloudResources needs, Reporter reporter) {
        StatelessCheck fitness = new StatelessCheck(outline, reporter);
        Triggers triggers = new Triggers(needs);
        StringBuilder hcl = new StringBuilder();
        Set<TableName> watched = new LinkedHashSet<>();
        for (Table table : outline.tables()) {
            TriggerOptions trigger = table.options().trigger;
            if (!trigger.isAutomatic() || !fitness.admits(table)) {
                continue;
            }
            if (trigger.schedule != null) {
                apis.add("cloudscheduler");
                hcl.append(triggers.job(table, trigger.schedule, fitness.withFollowers(table)));
            }
            if (trigger.watch && !fitness.isSafeToServe(table)) {
                reporter.warn(
                        table.place(),
                        table.name() + " is not watched in the cloud, since a model that follows it cannot run there",
                        "change that model, or use a schedule");
            } else if (trigger.watch && needs.watch(table)) {
                watched.addAll(fitness.withFollowers(table));
            } else if (trigger.watch) {
                reporter.warn(
                        table.place(),
                        table.name() + " is not watched in the cloud, where only gs:// buckets tell of new files",
                        "give it a schedule");
            }
        }
        if (!watched.isEmpty()) {
            apis.add("pubsub");
            hcl.append(triggers.service(List.copyOf(watched)));
        }
        return hcl.toString();
    }
}
