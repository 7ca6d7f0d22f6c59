/** The channels of {@code notify}: {@link Webhook}, {@link Slack} and {@link TwilioSms}. */
@NullMarked
package dev.decant.connectors.notify;

import org.jspecify.annotations.NullMarked;
