package dev.decant.cli.terraform;

import static dev.decant.cli.terraform.Hcl.name;
import static dev.decant.cli.terraform.Hcl.string;

/** Buckets and datasets. Those that are written are made; those that are only read are someone else's. */
final class Storage {
    private Storage() {}

    static String of(CloudResources needs) {
        StringBuilder hcl = new StringBuilder();
        needs.buckets.forEach((name, bucket) -> hcl.append(bucket(name, bucket)));
        needs.datasets.forEach((key, dataset) -> hcl.append(dataset(name(key), dataset)));
        needs.bigQueryProjects.forEach(project -> hcl.append(grant("bigquery", project, "bigquery.jobUser")));
        for (String project : needs.dataprocProjects) {
            hcl.append(grant("dataproc", project, "dataproc.editor"));
            hcl.append(grant("dataproc-worker", project, "dataproc.worker"));
            hcl.append(grant("dataproc-node", project, "dataproc.serverlessNode"));
        }
        if (!needs.dataprocProjects.isEmpty()) {
            hcl.append("""

                    # Batches run as the account that starts them.
                    resource "google_service_account_iam_member" "batches" {
                      service_account_id = google_service_account.runner.name
                      role               = "roles/iam.serviceAccountUser"
                      member             = google_service_account.runner.member
                    }
                    """);
        }
        return hcl.toString();
    }

    /** The expression for a bucket's name. */
    static String reference(String name, CloudResources.Bucket bucket) {
        return isOwn(bucket) ? "google_storage_bucket." + name(name) + ".name" : string(name);
    }

    private static boolean isOwn(CloudResources.Bucket bucket) {
        return bucket.written || bucket.watched;
    }

    private static String bucket(String name, CloudResources.Bucket bucket) {
        String made = """

                resource "google_storage_bucket" "%s" {
                  name                        = %s
                  location                    = %s
                  uniform_bucket_level_access = true
                  public_access_prevention    = "enforced"
                }
                """.formatted(name(name), string(name), location(bucket.location));
        String described = """

                # BigQuery and Spark read a bucket's own description, which no role for its objects allows.
                resource "google_storage_bucket_iam_member" "%s" {
                  bucket = %s
                  role   = "roles/storage.bucketViewer"
                  member = google_service_account.runner.member
                }
                """.formatted(name(name + " staging"), reference(name, bucket));
        return (isOwn(bucket) ? made : "")
                + (bucket.staged ? described : "")
                + """

                resource "google_storage_bucket_iam_member" "%s" {
                %s  bucket = %s
                  role   = "roles/storage.%s"
                  member = google_service_account.runner.member
                }
                """.formatted(
                                name(name),
                                isOwn(bucket) ? "" : "  count  = contains(var.shared, " + string(name) + ") ? 0 : 1\n",
                                reference(name, bucket),
                                bucket.written ? "objectUser" : "objectViewer");
    }

    private static String dataset(String label, CloudResources.Dataset dataset) {
        String made = """

                resource "google_bigquery_dataset" "%s" {
                  project    = %s
                  dataset_id = %s
                  location   = %s
                  depends_on = [google_project_service.api]
                }
                """.formatted(label, string(dataset.project), string(dataset.id), location(dataset.location));
        String key = string(dataset.project + "." + dataset.id);
        return (dataset.written ? made : "")
                + """

                resource "google_bigquery_dataset_iam_member" "%s" {
                %s  project    = %s
                  dataset_id = %s
                  role       = "roles/bigquery.%s"
                  member     = google_service_account.runner.member
                }
                """.formatted(
                        label,
                        dataset.written ? "" : "  count      = contains(var.shared, " + key + ") ? 0 : 1\n",
                        string(dataset.project),
                        dataset.written ? "google_bigquery_dataset." + label + ".dataset_id" : string(dataset.id),
                        dataset.written ? "dataEditor" : "dataViewer");
    }

    private static String grant(String service, String project, String role) {
        return """

                resource "google_project_iam_member" "%s-%s" {
                  project = %s
                  role    = "roles/%s"
                  member  = google_service_account.runner.member
                }
                """.formatted(service, name(project), string(project), role);
    }

    private static String location(String given) {
        return given.isEmpty() ? "var.location" : string(given);
    }
}
