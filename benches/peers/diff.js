// Times `blitcade diff` on 1,000 pairs beside odiff and pixelmatch: node diff.js BLITCADE REPLAY
const { execFileSync, spawnSync } = require('child_process');
const fs = require('fs');
const { ODiffServer } = require('odiff-bin');
const { PNG } = require('pngjs');

const [program, replay] = process.argv.slice(2), pairs = 1000;
const folder = fs.mkdtempSync(`${require('os').tmpdir()}/diff-`);
const path = (side, n) => `${folder}/${side}/${n}.png`;

async function time(work) {
  const start = performance.now();
  const differing = await work();
  return [(performance.now() - start) / 1000, differing];
}

(async () => {
  const pixelmatch = (await import('pixelmatch')).default;
  // Twenty frames of the dino at 1200x300, and each again as another encoder would save it.
  const frames = Array.from({ length: 20 }, (_, n) => {
    execFileSync(program, ['replay', replay, '--scale', '2', '--tick', `${200 + 180 * n}`, '-o', `${folder}/frame.png`]);
    const ours = fs.readFileSync(`${folder}/frame.png`);
    return [ours, PNG.sync.write(PNG.sync.read(ours))];
  });
  console.log('| 1,000 pairs, of which 100 differ | odiff, s | pixelmatch, s | blitcade, s | times as fast |\n|---|--:|--:|--:|--:|');
  for (const [name, encoder] of [['The rest have the same bytes', 0], ['The rest have the same pixels', 1]]) {
    ['a', 'b'].forEach(side => fs.mkdirSync(`${folder}/${side}`, { recursive: true }));
    for (let n = 0; n < pairs; n++) {
      fs.writeFileSync(path('a', n), frames[n % 20][0]);
      fs.writeFileSync(path('b', n), frames[(n + (n % 10 === 0)) % 20][encoder]);
    }
    const all = Array.from({ length: pairs }, (_, n) => n);
    const odiff = await time(async () => {
      // One server for each core, as we use every core too.
      const servers = require('os').cpus().map(() => new ODiffServer());
      const results = await Promise.all(all.map(n => servers[n % servers.length].compare(path('a', n), path('b', n), `${folder}/${n}.png`, { threshold: 0 })));
      servers.forEach(server => server.stop());
      return results.filter(it => !it.match).length;
    });
    const match = await time(() => all.filter(n => {
      const [a, b] = ['a', 'b'].map(side => PNG.sync.read(fs.readFileSync(path(side, n))));
      return pixelmatch(a.data, b.data, null, a.width, a.height, { threshold: 0, includeAA: true });
    }).length);
    const ours = await time(() => `${spawnSync(program, ['diff', `${folder}/a`, `${folder}/b`, '-o', `${folder}/report.html`]).stdout}`.match(/^changed/gm).length);
    if (![odiff, match, ours].every(it => it[1] === 100)) throw Error(`they disagree: ${[odiff, match, ours]}`);
    console.log(`| ${name} | ${[odiff, match, ours].map(it => it[0].toFixed(2)).join(' | ')} | ${(Math.min(odiff[0], match[0]) / ours[0]).toFixed(1)} |`);
  }
  fs.rmSync(folder, { recursive: true });
})();
