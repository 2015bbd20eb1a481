// palace-client is a link to ../js, and must find this app's React. With a packed copy of it,
// delete this file.

const { getDefaultConfig } = require("expo/metro-config");

const config = getDefaultConfig(__dirname);
config.watchFolders = [`${__dirname}/../js`];
config.resolver.nodeModulesPaths = [`${__dirname}/node_modules`];

module.exports = config;
