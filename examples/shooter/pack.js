// Packs art/ into atlas.png and atlas.json: `npm install free-tex-packer-core && node pack.js`.
const fs = require('fs');
const images = fs.readdirSync(`${__dirname}/art`).map(path => ({ path, contents: fs.readFileSync(`${__dirname}/art/${path}`) }));
const options = { textureName: 'atlas', exporter: 'JsonHash', width: 64, padding: 1, allowRotation: true, allowTrim: true, removeFileExtension: true };
require('free-tex-packer-core')(images, options, files => files.forEach(file => fs.writeFileSync(`${__dirname}/${file.name}`, file.buffer)));
