/** Describes what a project needs in Google Cloud. Start at {@link dev.decant.cli.terraform.Terraform}. */
@NullMarked
package dev.decant.cli.terraform;

import org.jspecify.annotations.NullMarked;
