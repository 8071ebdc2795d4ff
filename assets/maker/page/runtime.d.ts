// The build writes runtime.js, which lists the files that Python needs.

declare const files: Record<string, Listed>;
export default files;
