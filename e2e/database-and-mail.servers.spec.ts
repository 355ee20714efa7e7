import pg from 'pg';
import { startPostgresFront } from '@/lib/connectors/postgres/testing/postgres-front';
import { startTestDatabase } from '@/lib/platform/db/testing/embedded';
import { startMailbox } from '@/lib/platform/mail/testing/mailbox';
import { makeCertificate } from '@/lib/platform/testing/certificate';
import { chain } from '@/lib/workflow/testing/build';
import { builderOn, createWorkflow } from './support/builder';
import { expect, test } from './support/test';

test('a person connects a database and a mail server, and mails a row', async ({ page, api }) => {
  const [database, mailbox, certificate] = [
    await startTestDatabase(),
    await startMailbox(),
    makeCertificate(),
  ];
  const front = await startPostgresFront(database.url, certificate);
  const builder = builderOn(page);

  async function connect(name, type, encryption, values) {
    const dialog = page.getByRole('dialog');
    await builder.button('New connection').click();
    await dialog.getByLabel('Type', { exact: true }).selectOption(type);
    await dialog.getByLabel('Encryption').selectOption(encryption);
    await dialog.getByText('Advanced').click();
    for (const [label, value] of Object.entries({ Name: name, Host: '127.0.0.1', ...values }))
      await dialog.getByLabel(label, { exact: true }).fill(value);
    await builder.button('Save connection').click();
    await builder.button(`Test ${name}`).click();
  }

  await page.goto('/connections');
  await connect('Shop', 'PostgreSQL', 'tls', {
    Port: front.values.port,
    Database: front.values.database,
    'User name': front.values.user,
    'Certificate authority (optional)': certificate.cert,
  });
  await expect(page.getByText(/Signed in to .* on PostgreSQL/)).toBeVisible();
  await connect('Mail', 'E-mail (SMTP)', 'none', { Port: new URL(mailbox.url).port });
  await expect(page.getByText('No message was sent')).toBeVisible();

  const admin = new pg.Client(database.url);
  await admin.connect();
  await admin.query('create table people (id serial, name text not null, note text)');
  const values = [{ column: 'age', value: '3' }];
  const insert = { connection: 'Shop', operation: 'insert', valuesFrom: 'list', values };
  const query = { operation: 'query', parameters: [{ value: `{{ "O'Brien" }}` }] };
  const mail = { from: 'shop@example.com', subject: 'For {{ $json.name }}', text: 'Hello' };
  await builder.open(
    await createWorkflow(
      api,
      chain(['postgres', 'Find', query], ['postgres', 'Keep', insert], ['send_email', 'Tell', mail]),
    ),
  );
  await builder.node('Find').click();
  await builder.select('Connection').selectOption('Shop');
  await builder.field('SQL').fill('select {{ $json.name }}');
  await expect(builder.details).toContainText('data cannot become SQL');
  await builder.field('SQL').fill('select $1::text as name');
  await builder.button('Fit to view').click();
  await builder.node('Keep').click();
  await builder.button('Choose Table').click();
  await builder.button('people').click();
  await expect(builder.details).toContainText("'age' is not among the columns now. Its value is kept.");
  await builder.type('Values note', 'x');
  await page.keyboard.press('Backspace');
  await builder.field('Values name').fill('{{ $json.name }}');
  await builder.button('Remove Value 1').click();
  await builder.button('Fit to view').click();
  await builder.node('Tell').click();
  await builder.select('Connection').selectOption('Mail');
  await builder.field('To').fill('ada@example.com');
  await builder.button('Run').click();
  await builder.expectStatus(/^Test run succeeded/);
  await expect.poll(() => mailbox.mailsTo('ada@example.com')).toMatchObject([{ subject: "For O'Brien" }]);
  expect((await admin.query('select name, note from people')).rows).toEqual([
    { name: "O'Brien", note: null },
  ]);

  await admin.end();
  front.close();
  await Promise.all([mailbox.close(), database.stop()]);
});
