import { installAndBuild } from './install-and-build.mjs';

installAndBuild();
